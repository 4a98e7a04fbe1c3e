// Two threads that join each other would wait for ever, so one of them gets EDEADLK. And the last
// thread calls exit, whose handlers may start and join threads like any other code.
//
// glibc: Both joins wait. And a thread that an exit handler starts counts as the last one again,
//   and so ends the process in the middle of that handler.
#define _GNU_SOURCE
#include <errno.h>
#include <time.h>

#include "../support.h"

static pthread_t main_thread;
static _Atomic int error_in_thread;

static void join_main(void) { error_in_thread = pthread_join(main_thread, NULL); }

static void nothing(void) {}

static void use_a_thread(void) {
  in_thread(nothing);
  puts("the exit handler has joined its thread");
}

// Whichever thread is refused ends, and that lets the other one go on.
static void join_each_other(void) {
  main_thread = pthread_self();
  const pthread_t thread = spawn(join_main);
  const struct timespec deadline = {time(NULL) + 3, 0};
  const int error = pthread_timedjoin_np(thread, NULL, &deadline);
  _exit(error == EDEADLK || error_in_thread == EDEADLK ? 0 : 1);
}

int main(void) {
  show("one of two joins is refused", in_child(join_each_other) == 0);
  atexit(use_a_thread);
  pthread_exit(NULL);
}
