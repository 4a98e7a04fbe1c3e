// Threads allocate, resize and free blocks of every kind at random, and swap them with each other,
// while the main thread forks. No block may overlap another, lose its contents or come from calloc
// with any byte set.
// flags: -fno-builtin
// checked: It measures the heap, and the checking runtime holds freed blocks back.
#include <malloc.h>
#include <stdatomic.h>
#include <string.h>

#include "../support.h"

enum { kThreads = 4, kSlots = 1024, kSteps = 12000, kStride = 61 };

// A block starts with its size. Every 61st byte after that, and the last, depends on the size.
static _Atomic(unsigned char*) slots[kSlots];

static uint32_t random_below(uint32_t* state, uint32_t limit) {
  *state = *state * 1664525U + 1013904223U;
  return (uint32_t)((uint64_t)*state * limit >> 32);
}

static size_t random_size(uint32_t* state) {
  const uint32_t bits = random_below(state, 64) == 0 ? 20 : 4 + random_below(state, 10);
  return sizeof(size_t) + 1 + random_below(state, 1U << bits);
}

static unsigned char* fill(unsigned char* block, size_t size) {
  require(block && address_of(block) % (2 * sizeof(void*)) == 0, "get an aligned block");
  const size_t usable = malloc_usable_size(block);
  require(usable >= size, "get a large enough block");
  memcpy(block, &size, sizeof size);
  for (size_t i = sizeof size; i < size; i += kStride) block[i] = (unsigned char)size;
  memset(block + size - 1, (unsigned char)size, usable - size + 1);
  return block;
}

static void check(const unsigned char* block, size_t limit) {
  size_t size = 0;
  memcpy(&size, block, sizeof size);
  bool intact = size > limit || block[size - 1] == (unsigned char)size;
  for (size_t i = sizeof size; i < size && i < limit; i += kStride) {
    intact &= block[i] == (unsigned char)size;
  }
  require(intact, "find a block as it was left");
}

static unsigned char* fresh_block(uint32_t* state, size_t size) {
  static const unsigned char zeros[2 << 20];
  const uint32_t way = random_below(state, 8);
  if (way == 0) return memalign((size_t)32 << random_below(state, 9), size);
  if (way > 2) return malloc(size);
  unsigned char* block = calloc(1, size);
  require(block && memcmp(block, zeros, size) == 0, "get zeros from calloc");
  return block;
}

static void step(uint32_t* state) {
  unsigned char* block = atomic_exchange(&slots[random_below(state, kSlots)], NULL);
  const size_t size = random_size(state);
  if (block) check(block, SIZE_MAX);
  if (block && random_below(state, 3) == 0) {
    block = realloc(block, size);
    require(block != NULL, "resize a block");
    check(block, size);
  } else {
    free(block);
    block = fresh_block(state, size);
  }
  free(atomic_exchange(&slots[random_below(state, kSlots)], fill(block, size)));
  if (random_below(state, 2000) == 0) malloc_trim(0);
}

static void* work(void* seed) {
  uint32_t state = (uint32_t)(uintptr_t)seed;
  for (int i = 0; i < kSteps; ++i) step(&state);
  return NULL;
}

static void work_a_little(void) {
  uint32_t state = 99;
  for (int i = 0; i < 300; ++i) step(&state);
}

int main(void) {
  pthread_t threads[kThreads];
  for (uintptr_t i = 0; i < kThreads; ++i) threads[i] = start(work, (void*)i);
  bool children_fine = true;
  for (int i = 0; i < 5; ++i) children_fine &= in_child(work_a_little) == 0;
  for (int i = 0; i < kThreads; ++i) join(threads[i]);
  show("the heap works in the child of a fork", children_fine);

  for (int i = 0; i < kSlots; ++i) {
    if (slots[i]) check(slots[i], SIZE_MAX);
    free(slots[i]);
  }
  const struct mallinfo2 info = mallinfo2();
  show("all is free again", info.uordblks + info.hblkhd < 1 << 20);
}
