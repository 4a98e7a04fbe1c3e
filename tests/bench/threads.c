// Starting threads, and keys.
#include "bench.h"

enum { kKeys = 100 };
static pthread_key_t keys[kKeys];

#ifdef UNTOUCHED_TLS
_Thread_local char untouched[UNTOUCHED_TLS];
#endif

static void create_and_join(long steps) { in_turn(steps, do_nothing); }

static void* allocate_once(void* argument) {
  void* block = malloc(64);
  KEEP(block);
  free(block);
  return argument;
}

static void create_allocating(long steps) { in_turn(steps, allocate_once); }

static void bursts(long steps) {
  for (long i = 0; i < steps; ++i) together(size, do_nothing, 0);
}

static double burst_per_thread(void) { return time_per_step(bursts) / (double)size; }

static double memory_in_use(void) { return process_bytes("VmRSS:") + process_bytes("VmPTE:"); }

static double idle_thread_memory(void) {
  const double before = memory_in_use();
  start_idle_threads(size);
  return (memory_in_use() - before) / (double)size;
}

static void destroy_value(void* value) { KEEP(value); }

static void* set_all_keys(void* argument) {
  for (int i = 0; i < kKeys; ++i) pthread_setspecific(keys[i], &keys[i]);
  return argument;
}

static double time_with_keys(void (*run)(long)) {
  for (int i = 0; i < kKeys; ++i) {
    require(pthread_key_create(&keys[i], destroy_value) == 0, "create a key");
  }
  set_all_keys(NULL);
  return time_per_step(run);
}

static void threads_with_keys(long steps) { in_turn(steps, set_all_keys); }

static void get_last_key(long steps) {
  for (long i = 0; i < steps; ++i) KEEP(pthread_getspecific(keys[kKeys - 1]));
}

static void set_last_key(long steps) {
  for (long i = 0; i < steps; ++i) KEEP(pthread_setspecific(keys[kKeys - 1], &keys[i & 1]));
}

static void create_and_delete_key(long steps) {
  for (long i = 0; i < steps; ++i) {
    pthread_key_t key;
    require(pthread_key_create(&key, destroy_value) == 0, "create a key");
    pthread_key_delete(key);
  }
}

static double create_with_keys(void) { return time_with_keys(threads_with_keys); }
static double key_get(void) { return time_with_keys(get_last_key); }
static double key_set(void) { return time_with_keys(set_last_key); }
static double key_create(void) { return time_with_keys(create_and_delete_key); }

int main(int argc, char** argv) {
  static const struct Workload workloads[] = {
      {"create", create_and_join, NULL},
      {"allocate", create_allocating, NULL},
      {"burst", NULL, burst_per_thread},
      {"idle", NULL, idle_thread_memory},
      {"keys", NULL, create_with_keys},
      {"key-get", NULL, key_get},
      {"key-set", NULL, key_set},
      {"key-create", NULL, key_create},
      {NULL, NULL, NULL},
  };
  return run_workload(argc, argv, workloads);
}
