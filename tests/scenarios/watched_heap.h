// Replaces the C heap with one that asks the scenario before each allocation. It never reuses
// memory, which keeps it short. Compile with -fno-builtin, so that no call is optimised away.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

// The scenario defines this. The allocation fails if it returns false.
static bool may_allocate(void);

enum { kHeader = 16 };  // Holds the block's size, and keeps the block aligned.
static _Alignas(kHeader) char heap[8 << 20];
static atomic_size_t heap_used;

void* malloc(size_t size) {
  if (!may_allocate() || size > sizeof heap) return NULL;
  const size_t whole = kHeader + (size + kHeader - 1) / kHeader * kHeader;
  const size_t offset = atomic_fetch_add(&heap_used, whole);
  if (offset + whole > sizeof heap) return NULL;
  memcpy(heap + offset, &size, sizeof size);
  return heap + offset + kHeader;
}

void free(void* block) { (void)block; }

void* calloc(size_t count, size_t size) {
  size_t total = 0;
  return __builtin_mul_overflow(count, size, &total) ? NULL : malloc(total);  // Unused, so zero.
}

void* realloc(void* old, size_t size) {
  void* block = malloc(size);
  if (!old || !block) return block;
  size_t old_size = 0;
  memcpy(&old_size, (char*)old - kHeader, sizeof old_size);
  return memcpy(block, old, old_size < size ? old_size : size);
}
