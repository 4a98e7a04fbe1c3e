// Mutexes, condition variables and their kin. Where threads compete, `size` is their number.
#include <semaphore.h>

#include "bench.h"

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t not_empty = PTHREAD_COND_INITIALIZER;
static pthread_cond_t not_full = PTHREAD_COND_INITIALIZER;
static pthread_rwlock_t rwlock = PTHREAD_RWLOCK_INITIALIZER;
static long counter;

static void lock_and_unlock(long steps) {
  for (long i = 0; i < steps; ++i) {
    pthread_mutex_lock(&mutex);
    ++counter;
    pthread_mutex_unlock(&mutex);
  }
}

// A C library may take a short cut while there is one thread.
static double uncontended(void) {
  start_idle_threads(size - 1);
  return time_per_step(lock_and_unlock);
}

static void* compete(void* steps) {
  lock_and_unlock(*(long*)steps);
  return NULL;
}

// Enough steps that every thread is running long before the first has finished.
enum { kCompetingSteps = 1000000 };

static void compete_in_threads(long steps) { together(size, compete, steps / size); }

static double contended(void) {
  return nanoseconds_for(compete_in_threads, kCompetingSteps) / kCompetingSteps;
}

static void* mostly_read(void* steps) {
  for (long i = 0; i < *(long*)steps; ++i) {
    if (i % 16 == 0) {
      pthread_rwlock_wrlock(&rwlock);
      ++counter;
    } else {
      pthread_rwlock_rdlock(&rwlock);
      KEEP(counter);
    }
    pthread_rwlock_unlock(&rwlock);
  }
  return NULL;
}

static void read_in_threads(long steps) { together(size, mostly_read, steps / size); }

static double shared_reading(void) {
  return nanoseconds_for(read_in_threads, kCompetingSteps / 5) / (kCompetingSteps / 5.0);
}

static void signal_nobody(long steps) {
  for (long i = 0; i < steps; ++i) pthread_cond_signal(&not_empty);
}

// A bounded queue, of which only the length is kept.
static void change_length(long steps, long change, long blocked_at, pthread_cond_t* awaited,
                          pthread_cond_t* caused) {
  for (long i = 0; i < steps; ++i) {
    pthread_mutex_lock(&mutex);
    while (counter == blocked_at) pthread_cond_wait(awaited, &mutex);
    counter += change;
    pthread_mutex_unlock(&mutex);
    pthread_cond_signal(caused);
  }
}

static void* produce(void* steps) {
  change_length(*(long*)steps, 1, 16, &not_full, &not_empty);
  return NULL;
}

static void* consume(void* steps) {
  change_length(*(long*)steps, -1, 0, &not_empty, &not_full);
  return NULL;
}

static void* run_consumers(void* steps) {
  together(size / 2, consume, *(long*)steps);
  return NULL;
}

static void pass_through_queue(long steps) {
  long each = steps / (size / 2);
  const pthread_t consumers = start(run_consumers, &each);
  together(size / 2, produce, each);
  join(consumers);
}

static double queue(void) { return nanoseconds_for(pass_through_queue, 20000) / 20000; }

// Each round, the last thread to arrive wakes the others.
static void* meet(void* steps) {
  for (long round = 1; round <= *(long*)steps; ++round) {
    pthread_mutex_lock(&mutex);
    if (++counter == round * size) pthread_cond_broadcast(&not_empty);
    while (counter < round * size) pthread_cond_wait(&not_empty, &mutex);
    pthread_mutex_unlock(&mutex);
  }
  return NULL;
}

static void broadcast(long steps) {
  counter = 0;
  together(size, meet, steps);
}

static sem_t semaphore;

static void post_and_wait(long steps) {
  sem_init(&semaphore, 0, 0);
  for (long i = 0; i < steps; ++i) {
    sem_post(&semaphore);
    sem_wait(&semaphore);
  }
}

int main(int argc, char** argv) {
  static const struct Workload workloads[] = {
      {"free", NULL, uncontended},
      {"contended", NULL, contended},
      {"rwlock", NULL, shared_reading},
      {"signal", signal_nobody, NULL},
      {"queue", NULL, queue},
      {"broadcast", broadcast, NULL},
      {"semaphore", post_and_wait, NULL},
      {NULL, NULL, NULL},
  };
  return run_workload(argc, argv, workloads);
}
