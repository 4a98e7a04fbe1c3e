// posix_spawn itself says why a program could not be started, and leaves no child behind.
//
// glibc: under QEMU, where vfork does not share memory, it reports success and the child exits 127
#define _GNU_SOURCE
#include <fcntl.h>
#include <spawn.h>

#include "../checks.h"

static void try(const char* program, const posix_spawn_file_actions_t* actions) {
  pid_t child = 0;
  char* arguments[] = {"sh", "-c", "", NULL};
  const int error = posix_spawn(&child, program, actions, NULL, arguments, environ);
  printf("%s; %s\n", strerror(error), wait(NULL) < 0 ? "no child" : "a child");
}

int main(void) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int fd = 3; fd < 20; ++fd) posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, fd);
  try("/absent", &actions);
  try("/", NULL);
  try("/bin/sh", &actions);
  posix_spawn_file_actions_addclosefrom_np(&actions, 3);
  posix_spawn_file_actions_addopen(&actions, 3, "/", O_WRONLY, 0);
  try("/bin/sh", &actions);
}
