// Measures another program from outside. The same observer, on glibc, serves every runtime.
#include <fcntl.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "bench.h"

static void start_and_wait(long steps) {
  char* const arguments[] = {(char*)file, NULL};
  char* const environment[] = {NULL};
  posix_spawn_file_actions_t quiet;
  posix_spawn_file_actions_init(&quiet);
  posix_spawn_file_actions_addopen(&quiet, 1, "/dev/null", O_WRONLY, 0);
  for (long i = 0; i < steps; ++i) {
    pid_t child = 0;
    int status = 0;
    require(posix_spawn(&child, file, &quiet, NULL, arguments, environment) == 0, "start it");
    require(waitpid(child, &status, 0) == child && status == 0, "run it");
  }
  posix_spawn_file_actions_destroy(&quiet);
}

static double file_size(void) {
  struct stat facts;
  require(stat(file, &facts) == 0, "find the program");
  return (double)facts.st_size;
}

int main(int argc, char** argv) {
  static const struct Workload workloads[] = {
      {"start", start_and_wait, NULL},
      {"size", NULL, file_size},
      {NULL, NULL, NULL},
  };
  return run_workload(argc, argv, workloads);
}
