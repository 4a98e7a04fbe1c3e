// free takes no size, because the allocator remembers each block's: in a header before the block,
// or in a table of the page that holds it. malloc_usable_size reads that record. It is the size
// after rounding, so it cannot tell delete[] how many objects to destroy.
//
// covers: E2
// checked: A fence begins right after each block, so no size is rounded up.
// link: static
#include <malloc.h>

#include "../support.h"

static void* usable_size(void* block) { return (void*)malloc_usable_size(block); }

int main(void) {
  const size_t requests[] = {1, 25, 1001, 70001, 3000001};
  for (size_t i = 0; i < sizeof requests / sizeof *requests; i++) {
    void* block = malloc(requests[i]);
    const size_t usable = (size_t)join(start(usable_size, block));  // Any thread can ask.
    printf("%zu bytes: %s\n", requests[i],
           usable > requests[i] && usable <= 2 * requests[i] + 32 ? "rounded up" : "forgotten");
    free(block);
  }
  printf("null: %zu\n", malloc_usable_size(NULL));
}
