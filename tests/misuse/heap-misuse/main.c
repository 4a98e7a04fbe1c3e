// A block that is freed twice, or a pointer that malloc never returned, stops the program at once,
// before it can damage the heap.
// flags: -fno-builtin -w
// glibc: lets realloc resize a small block that has been freed.
#include <signal.h>
#include <string.h>

#include "../../scenarios/support.h"

static size_t size;

static void free_twice(void) {
  void* before = malloc(size);
  void* block = malloc(size);
  void* after = malloc(size);
  free(before);
  free(block);
  require(after != NULL, "allocate");
  free(block);
}

static void free_the_middle(void) { free((char*)memset(malloc(size), 'x', size) + 32); }

static void free_a_static(void) {
  static _Alignas(16) char buffer[64];
  free(buffer + 16);
}

static void resize_after_free(void) {
  void* block = malloc(size);
  free(block);
  block = realloc(block, size - 1);
}

static void (*misuse)(void);

static void misuse_quietly(void) {
  close(STDERR_FILENO);
  misuse();
}

static void expect_abort(const char* what, void (*body)(void), size_t bytes) {
  misuse = body;
  size = bytes;
  show(what, in_child(misuse_quietly) == 128 + SIGABRT);
}

int main(void) {
  expect_abort("a small block freed twice aborts", free_twice, 40);
  expect_abort("a larger one, which has merged with its neighbour", free_twice, 5000);
  expect_abort("a pointer into a block", free_the_middle, 100);
  expect_abort("a pointer to a static", free_a_static, 0);
  expect_abort("realloc of a freed block", resize_after_free, 40);
}
