// malloc and free. Every page that is allocated is also written, as a real program would.
#include <sched.h>
#include <stdatomic.h>

#include "bench.h"

enum { kPage = 4096, kMostLive = 1 << 20 };

static char* allocate(size_t bytes) {
  char* block = malloc(bytes);
  require(block != NULL, "allocate");
  block[0] = 1;
  for (size_t offset = kPage; offset < bytes; offset += kPage) block[offset] = 1;
  KEEP(block);
  return block;
}

// Replaces a random one of `live` blocks by a new one of a random size, again and again.
static inline void churn(char** blocks, long live, uint32_t least, uint32_t most, long steps) {
  static _Thread_local uint32_t seed;
  uint32_t random = seed;
  for (long i = 0; i < steps; ++i) {
    char** slot = &blocks[random_below(&random, (uint32_t)live)];
    free(*slot);
    *slot = allocate(least + random_below(&random, most - least + 1));
  }
  seed = random;
}

static char* blocks[kMostLive];

static void small_blocks(long steps) { churn(blocks, size, 16, 512, steps); }
static void medium_blocks(long steps) { churn(blocks, size, 1024, 32 * 1024, steps); }
static void large_blocks(long steps) {
  churn(blocks, 16, (uint32_t)size / 4, (uint32_t)size, steps);
}

static void* churn_alone(void* steps) {
  char* own[512] = {NULL};
  churn(own, 512, 16, 512, *(long*)steps);
  for (int i = 0; i < 512; ++i) free(own[i]);
  return NULL;
}

static void churn_in_threads(long steps) { together(size, churn_alone, steps / size + 1); }

// Builds something of many small blocks, then frees it all.
static void build_and_free(long steps) {
  for (long step = 0; step < steps; ++step) {
    uint32_t random = 0;
    for (long i = 0; i < size; ++i) blocks[i] = allocate(16 + random_below(&random, 113));
    for (long i = 0; i < size; ++i) free(blocks[i]);
  }
}

// A producer and a consumer share a ring of `size` blocks, and fill or empty half of it at a time.
static atomic_long produced, consumed;

static void* consume(void* halves) {
  while (produced < 2) sched_yield();  // so that the peak does not depend on who is quicker
  for (long half = 0; half < *(long*)halves; ++half) {
    while (produced == half) sched_yield();
    for (long i = 0; i < size / 2; ++i) free(blocks[half % 2 * (size / 2) + i]);
    ++consumed;
  }
  return NULL;
}

static void produce(long steps) {
  long halves = 2 * steps;
  uint32_t random = 0;
  produced = consumed = 0;
  const pthread_t consumer = start(consume, &halves);
  for (long half = 0; half < halves; ++half) {
    while (half - consumed == 2) sched_yield();
    for (long i = 0; i < size / 2; ++i) {
      blocks[half % 2 * (size / 2) + i] = allocate(16 + random_below(&random, 497));
    }
    ++produced;
  }
  join(consumer);
}

// Two buffers grow side by side to `size` bytes, a hundred at a time.
static void grow(long steps) {
  for (long step = 0; step < steps; ++step) {
    char* buffers[2] = {NULL, NULL};
    for (size_t bytes = 100; bytes <= (size_t)size; bytes += 100) {
      for (int i = 0; i < 2; ++i) {
        buffers[i] = realloc(buffers[i], bytes);
        require(buffers[i] != NULL, "reallocate");
        buffers[i][bytes - 1] = 1;
      }
    }
    free(buffers[0]);
    free(buffers[1]);
  }
}

// Timing starts when nearly every slot holds a block.
static double time_when_full(void (*run)(long)) {
  run(4 * size);
  return time_per_step(run);
}

static double small(void) { return time_when_full(small_blocks); }
static double medium(void) { return time_when_full(medium_blocks); }

// These steps differ so much that every runtime must take the very same ones. They start from an
// empty heap, so that both its growth and its steady state count.
static double large(void) { return nanoseconds_for(large_blocks, 1000) / 1000; }

// Enough steps that starting the threads does not count.
static double in_threads(void) { return nanoseconds_for(churn_in_threads, 2000000) / 2000000; }

static double bulk_per_block(void) { return time_per_step(build_and_free) / (double)size; }
static double remote_per_block(void) { return time_per_step(produce) / (double)size; }

static double peak_after(void (*run)(long), long steps) {
  run(steps);
  return process_bytes("VmHWM:");
}

static double small_peak(void) { return peak_after(small_blocks, 5 * size); }
static double remote_peak(void) { return peak_after(produce, 5); }
static double large_peak(void) { return peak_after(large_blocks, 200); }
static double grow_peak(void) { return peak_after(grow, 3); }

int main(int argc, char** argv) {
  static const struct Workload workloads[] = {
      {"small", NULL, small},
      {"medium", NULL, medium},
      {"large", NULL, large},
      {"threads", NULL, in_threads},
      {"grow", grow, NULL},
      {"bulk", NULL, bulk_per_block},
      {"remote", NULL, remote_per_block},
      {"small-peak", NULL, small_peak},
      {"remote-peak", NULL, remote_peak},
      {"large-peak", NULL, large_peak},
      {"grow-peak", NULL, grow_peak},
      {NULL, NULL, NULL},
  };
  return run_workload(argc, argv, workloads);
}
