// Freed memory goes back to the kernel unasked, whatever the size of the blocks, whichever thread
// frees them, and even when a block that stays in use was allocated after them.
// flags: -fno-builtin
// glibc: gives back only the top of a heap, so one late block keeps all that lies below it.
// checked: The checking runtime holds freed blocks back.
#include <malloc.h>
#include <string.h>
#include <sys/mman.h>

#include "../support.h"

enum { kTotal = 24 << 20, kSmallest = 96 };

static char* blocks[kTotal / kSmallest];
static size_t block_size, count;

static void free_all(void) {
  for (size_t i = 0; i < count; ++i) free(blocks[i]);
}

// The share of the blocks, in percent, whose first page is still in memory.
static size_t still_resident(void) {
  const uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
  size_t resident = 0;
  for (size_t sample = 0; sample < 100; ++sample) {
    unsigned char state = 0;
    void* first_page = (void*)(address_of(blocks[sample * count / 100]) & -page);
    if (mincore(first_page, page, &state) == 0) resident += state & 1;
  }
  return resident;
}

static void fill_and_free(void) {
  count = kTotal / block_size;
  for (size_t i = 0; i < count; ++i) blocks[i] = memset(malloc(block_size), 1, block_size);
  void* late = malloc(block_size);
  require(still_resident() > 90, "see the blocks in memory");
  if (block_size == kSmallest) {
    in_thread(free_all);
  } else {
    free_all();
  }
  printf("blocks of %zu bytes: %s\n", block_size, still_resident() < 20 ? "returned" : "kept");
  free(late);
}

int main(void) {
  const size_t sizes[] = {kSmallest, 700, 20000, 1000000};
  for (int i = 0; i < 4; ++i) {
    block_size = sizes[i];
    require(in_child(fill_and_free) == 0, "run a child");
  }
}
