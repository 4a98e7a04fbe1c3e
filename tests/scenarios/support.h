// What most scenarios need, in C and C++ alike: threads without ceremony, and plain answers.
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

// Prints "claim: yes" or "claim: no".
static inline void show(const char* claim, bool holds) {
  printf("%s: %s\n", claim, holds ? "yes" : "no");
}

// Ends the scenario if a step that is not its subject goes wrong.
static inline void require(bool holds, const char* step) {
  if (holds) return;
  printf("cannot %s\n", step);
  exit(1);
}

// An address as a number of which the optimiser knows nothing. Without this it would answer
// questions about alignment or equality from the declarations, and the runtime would go untested.
static inline uintptr_t address_of(const volatile void* object) {
  volatile uintptr_t address = (uintptr_t)object;
  return address;
}

static inline pthread_t start(void* (*body)(void*), void* argument) {
  pthread_t thread;
  require(pthread_create(&thread, NULL, body, argument) == 0, "start a thread");
  return thread;
}

static inline void* join(pthread_t thread) {
  void* result = NULL;
  require(pthread_join(thread, &result) == 0, "join a thread");
  return result;
}

static inline void* call_without_argument(void* body) {
  ((void (*)(void))body)();
  return NULL;
}

// Like `start`, for a body that takes and returns nothing.
static inline pthread_t spawn(void (*body)(void)) {
  return start(call_without_argument, (void*)body);
}

// Runs `body` in a new thread, and waits until that thread is gone.
static inline void in_thread(void (*body)(void)) { join(spawn(body)); }

// Runs `body`, then `exit(0)`, in a child process. Returns its status as a shell would show it.
static inline int in_child(void (*body)(void)) {
  fflush(stdout);  // Or the child would print its copy of the buffer again.
  const pid_t child = fork();
  if (child == 0) {
    body();
    exit(0);
  }
  int status = 0;
  require(child > 0 && waitpid(child, &status, 0) == child, "run a child process");
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}
