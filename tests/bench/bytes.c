// The functions of <string.h> on `size` bytes, and printf. Built with -fno-builtin.
#include "bench.h"

// Two equal strings of `size` bytes. Their places in a page matter, so malloc does not choose them.
static char* left;
static char* right;

static char* string_at(size_t offset) {
  enum { kPage = 4096 };
  char* pages = aligned_alloc(kPage, ((size_t)size / kPage + 2) * kPage);
  require(pages != NULL, "allocate");
  pages[offset + (size_t)size] = '\0';
  return memset(pages + offset, 'a', (size_t)size);
}

static double time_on_strings(void (*run)(long)) {
  left = string_at(16);
  right = string_at(2048 + 32);
  return time_per_step(run);
}

#define WORKLOAD(name, call)                     \
  static void repeat_##name(long steps) {        \
    for (long i = 0; i < steps; ++i) KEEP(call); \
  }                                              \
  static double time_##name(void) { return time_on_strings(repeat_##name); }

WORKLOAD(memcpy, memcpy(left, right, (size_t)size))
WORKLOAD(memset, memset(left, 'a', (size_t)size))
WORKLOAD(memcmp, memcmp(left, right, (size_t)size))
WORKLOAD(memchr, memchr(left, 'z', (size_t)size))
WORKLOAD(strlen, strlen(left))

// One line with a word of `size` letters, and numbers of each kind.
static void print_lines(long steps) {
  FILE* sink = fopen("/dev/null", "w");
  require(sink != NULL, "open /dev/null");
  for (long i = 0; i < steps; ++i) {
    fprintf(sink, "%ld %s %08lx %.3f %g\n", i, left, i * 31, (double)i / 7, (double)i * 1.1);
  }
  fclose(sink);
}

static double time_printf(void) { return time_on_strings(print_lines); }

int main(int argc, char** argv) {
  static const struct Workload workloads[] = {
      {"memcpy", NULL, time_memcpy},
      {"memset", NULL, time_memset},
      {"memcmp", NULL, time_memcmp},
      {"memchr", NULL, time_memchr},
      {"strlen", NULL, time_strlen},
      {"printf", NULL, time_printf},
      {NULL, NULL, NULL},
  };
  return run_workload(argc, argv, workloads);
}
