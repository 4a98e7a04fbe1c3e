// Each stdio call holds its stream's lock. No lock outlives a cancelled thread, the child of a fork
// finds none held by a thread it lacks, and a thread that waits for input does not hold up exit.
// glibc: on some targets, such as ppc64le, a thread cancelled in a stdio call leaves the lock held.
// flags: -funwind-tables
#define _GNU_SOURCE
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../support.h"

enum { kThreads = 4, kLines = 2000 };

static void* write_lines(void* file) {
  for (int i = 0; i < kLines; ++i) {
    fprintf(file, "%s %d\n", "whole", 1);
    flockfile(file);
    fputs("whole", file);
    fputs(" 1\n", file);
    funlockfile(file);
  }
  return NULL;
}

static void lines_stay_whole(void) {
  FILE* file = tmpfile();
  pthread_t threads[kThreads];
  for (int i = 0; i < kThreads; ++i) threads[i] = start(write_lines, file);
  for (int i = 0; i < kThreads; ++i) join(threads[i]);
  rewind(file);
  int whole = 0;
  for (char line[32]; fgets(line, sizeof line, file);) whole += strcmp(line, "whole 1\n") == 0;
  printf("whole lines: %d\n", whole);
  fclose(file);
}

static void* read_for_ever(void* file) {
  char line[8];
  return fgets(line, sizeof line, file);
}

static void* write_for_ever(void* file) {
  static const char block[1 << 20];
  fwrite(block, 1, sizeof block, file);
  return NULL;
}

static int is_free(FILE* file) {
  if (ftrylockfile(file) != 0) return 0;
  funlockfile(file);
  return 1;
}

static pthread_t block_in(void* (*function)(void*), FILE* file) {
  const pthread_t thread = start(function, file);
  while (is_free(file)) usleep(1000);
  return thread;
}

static void cancel_in(const char* name, void* (*function)(void*), FILE* file) {
  const pthread_t thread = block_in(function, file);
  pthread_cancel(thread);
  const void* result = join(thread);
  printf("%s: cancelled %d, unlocked %d\n", name, result == PTHREAD_CANCELED, is_free(file));
}

static FILE* open_pipe(int end) {
  int ends[2];
  require(pipe(ends) == 0, "make a pipe");
  return fdopen(ends[end], end == 0 ? "r" : "w");
}

static ssize_t wait_in_cookie(void* cookie, char* data, size_t size) { return pause(); }

int main(void) {
  lines_stay_whole();
  cancel_in("read", read_for_ever, open_pipe(0));
  cancel_in("write", write_for_ever, open_pipe(1));
  cancel_in("cookie", read_for_ever,
            fopencookie(NULL, "r", (cookie_io_functions_t){.read = wait_in_cookie}));

  FILE* input = open_pipe(0);
  block_in(read_for_ever, input);
  fflush(stdout);
  if (fork() == 0) _exit(is_free(input));
  int status = 0;
  wait(&status);
  printf("unlocked in the child: %d\n", WEXITSTATUS(status));
}
