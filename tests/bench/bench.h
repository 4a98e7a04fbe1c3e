// What the benchmarks share, in C and C++ alike. Each program is run as
//
//   PROGRAM WORKLOAD [FILE] [SIZE]
//
// and prints one number, of which less is better. benchmarks.json lists the runs.
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const char* file;
static long size;

static inline void require(bool holds, const char* step) {
  if (holds) return;
  fprintf(stderr, "cannot %s\n", step);
  exit(1);
}

// Makes the optimiser believe that a value, and any memory, is used.
#define KEEP(value) __asm__ volatile("" : : "r"(value) : "memory")

// A number below `limit`, from a sequence that is the same on every runtime.
static inline uint32_t random_below(uint32_t* state, uint32_t limit) {
  *state = *state * 1664525U + 1013904223U;
  return (uint32_t)((uint64_t)*state * limit >> 32);
}

static inline double nanoseconds_for(void (*run)(long), long steps) {
  struct timespec before;
  struct timespec after;
  clock_gettime(CLOCK_MONOTONIC, &before);
  run(steps);
  clock_gettime(CLOCK_MONOTONIC, &after);
  return (double)(after.tv_sec - before.tv_sec) * 1e9 + (double)(after.tv_nsec - before.tv_nsec);
}

// Nanoseconds for each step of `run`: the best of three runs of at least 4 ms. The shorter runs
// that find the number of steps also warm it up. Taking the best leaves out most interruptions.
static inline double time_per_step(void (*run)(long steps)) {
  const double enough = 4e6;
  for (long steps = 1;;) {
    double best = nanoseconds_for(run, steps);
    for (int again = 0; again < 2 && best >= enough; ++again) {
      const double time = nanoseconds_for(run, steps);
      if (time < best) best = time;
    }
    if (best >= enough) return best / (double)steps;
    steps = best < enough / 8 ? 8 * steps : (long)((double)steps * 1.3 * enough / best) + 1;
  }
}

static inline pthread_t start(void* (*body)(void*), void* argument) {
  pthread_t thread;
  require(pthread_create(&thread, NULL, body, argument) == 0, "start a thread");
  return thread;
}

static inline void join(pthread_t thread) {
  require(pthread_join(thread, NULL) == 0, "join a thread");
}

static inline void* do_nothing(void* argument) { return argument; }

// Starts and joins `count` threads, one after another.
static inline void in_turn(long count, void* (*body)(void*)) {
  for (long i = 0; i < count; ++i) join(start(body, NULL));
}

// Runs `body` in `count` threads at once, giving each a pointer to `steps`.
static inline void together(long count, void* (*body)(void*), long steps) {
  pthread_t threads[64];
  require(count <= 64, "start that many threads");
  for (long i = 0; i < count; ++i) threads[i] = start(body, &steps);
  for (long i = 0; i < count; ++i) join(threads[i]);
}

static inline void* park(void* barrier) {
  pthread_barrier_wait((pthread_barrier_t*)barrier);
  pthread_barrier_wait((pthread_barrier_t*)barrier);  // for ever
  return NULL;
}

// Starts `count` threads that stay idle until the process ends.
static inline void start_idle_threads(long count) {
  static pthread_barrier_t barrier;
  pthread_barrier_init(&barrier, NULL, (unsigned)count + 1);
  for (long i = 0; i < count; ++i) start(park, &barrier);
  pthread_barrier_wait(&barrier);
}

// One of the figures of /proc/self/status, such as "VmRSS:", in bytes.
static inline double process_bytes(const char* label) {
  FILE* status = fopen("/proc/self/status", "r");
  require(status != NULL, "open /proc/self/status");
  char line[256];
  long kibibytes = -1;
  while (fgets(line, sizeof line, status)) {
    if (strncmp(line, label, strlen(label)) == 0)
      kibibytes = strtol(line + strlen(label), NULL, 10);
  }
  fclose(status);
  require(kibibytes >= 0, "read /proc/self/status");
  return 1024.0 * (double)kibibytes;
}

// A workload has steps to be timed, or else a function that finds its own figure.
struct Workload {
  const char* name;
  void (*run)(long steps);
  double (*measure)(void);
};

// The list ends with an empty entry.
static inline int run_workload(int argc, char** argv, const struct Workload* workload) {
  require(argc >= 2, "run without the name of a workload");
  while (workload->name && strcmp(workload->name, argv[1]) != 0) ++workload;
  require(workload->name != NULL, "find that workload");
  file = argv[2];
  size = strtol(argv[argc - 1], NULL, 10);
  printf("%.4f\n", workload->run ? time_per_step(workload->run) : workload->measure());
  return 0;
}
