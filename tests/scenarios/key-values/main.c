// A key is one index for the whole process, and each thread has its own value under it.
//
// A new key reads as null in every live thread (POSIX pthread_key_create). That takes care when
// the index is reused, because pthread_key_delete does not visit the threads that set a value.
//
// covers: C1
// link: static
// axes: link
#include "../support.h"

static pthread_key_t key;
static pthread_barrier_t step;

static void report(const char* when) {
  const char* value = pthread_getspecific(key);
  printf("%s: %s\n", when, value ? value : "null");
}

static void worker(void) {
  pthread_barrier_wait(&step);  // Main has made the key and set it.
  report("worker, new key");
  pthread_setspecific(key, "worker's value");
  report("worker, after setting it");
  pthread_barrier_wait(&step);
  pthread_barrier_wait(&step);  // Main has deleted it and made another.
  report("worker, reused key");
}

int main(void) {
  pthread_barrier_init(&step, NULL, 2);
  const pthread_t thread = spawn(worker);
  pthread_key_create(&key, NULL);
  pthread_setspecific(key, "main's value");
  pthread_barrier_wait(&step);
  pthread_barrier_wait(&step);
  report("main");

  const pthread_key_t old_key = key;
  pthread_key_delete(key);
  pthread_key_create(&key, NULL);
  show("the index is reused", key == old_key);
  report("main, reused key");
  pthread_barrier_wait(&step);
  join(thread);
}
