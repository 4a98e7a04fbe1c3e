// The edges of malloc and its family: zero sizes, impossible sizes, alignments and errno.
// flags: -fno-builtin -D_GNU_SOURCE
// checked: It measures the heap, and the checking runtime holds freed blocks back.
#include <errno.h>
#include <malloc.h>
#include <string.h>

#include "../support.h"

void* __libc_malloc(size_t size);
void __libc_free(void* block);

static bool refused(const void* block) {
  const bool right = block == NULL && errno == ENOMEM;
  errno = 0;
  return right;
}

static bool aligned_and_freed(void* block, size_t alignment, size_t size) {
  const bool right =
      block && address_of(block) % alignment == 0 && malloc_usable_size(block) >= size;
  if (block) memset(block, 1, malloc_usable_size(block));
  free(block);
  return right;
}

static size_t bytes_in_use(void) {
  const struct mallinfo2 info = mallinfo2();
  return info.uordblks + info.hblkhd;
}

int main(void) {
  void* first = malloc(0);
  void* second = malloc(0);
  show("empty blocks are distinct", first && second && first != second);
  free(first);
  show("realloc to nothing frees", realloc(second, 0) == NULL);
  show("null has no size", malloc_usable_size(NULL) == 0);

  volatile size_t most = SIZE_MAX;
  bool all = true;
  for (size_t less = 0; less < 100000; less = 2 * less + 1) {
    all &= refused(malloc(most - less)) && refused(calloc(1, most - less)) &&
           refused(memalign(4096, most - less)) && refused(pvalloc(most - less));
  }
  show("impossible sizes are refused", all && refused(malloc(most / 2 + 1)));
  show("products that overflow are refused",
       refused(calloc(most / 2 + 2, 2)) && refused(reallocarray(NULL, most / 2 + 2, 2)));

  all = true;
  for (size_t size = 10; size <= 1000000; size *= 10) {
    char* block = strcpy(malloc(size), "kept");
    all &= refused(realloc(block, most - 8)) && strcmp(block, "kept") == 0;
    errno = EDOM;
    free(block);
    all &= errno == EDOM;
  }
  show("a failed realloc keeps the block, and free keeps errno", all);

  all = true;
  for (size_t alignment = sizeof(void*); alignment <= 4 << 20; alignment *= 2) {
    for (size_t size = 0; size < 300000; size = 9 * size + 1) {
      void* block = NULL;
      all &= posix_memalign(&block, alignment, size) == 0;
      all &= aligned_and_freed(aligned_alloc(alignment, size), alignment, size);
      all &= aligned_and_freed(block, alignment, size);
    }
  }
  show("every alignment is honoured", all);
  void* unchanged = &all;
  show("posix_memalign refuses a bad alignment", posix_memalign(&unchanged, 24, 8) == EINVAL &&
                                                     posix_memalign(&unchanged, 2, 8) == EINVAL &&
                                                     unchanged == &all);
  show("memalign rounds one up", aligned_and_freed(memalign(48, 8), 64, 8));
  const size_t page = (size_t)sysconf(_SC_PAGESIZE);
  show("valloc and pvalloc give pages",
       aligned_and_freed(valloc(1), page, 1) && aligned_and_freed(pvalloc(1), page, page));

  const size_t before = bytes_in_use();
  void* middling = malloc(50000);
  void* large = __libc_malloc(5000000);
  const size_t grown = bytes_in_use() - before;
  free(middling);
  __libc_free(large);
  show("mallinfo2 follows", grown >= 5050000 && grown < 5200000 && bytes_in_use() == before);
}
