// Initial-exec code needs its block at the same distance from the thread pointer in every thread,
// so room for it must have been set aside when each thread began. Bobbin reserves address space,
// which costs no memory: enough for 4 MiB of such plugins (256 KiB on a 32-bit target) and more.
// Ordinary plugins have a quota of their own, and cannot use that room up by coming first. Nor is
// it given up for a request that could never be met.
//
// covers: P1
// glibc: It keeps only 1664 spare bytes of static TLS.
#include <sys/mman.h>

#include "../plugin.h"
#include "size.h"

enum { kOrdinary = 100, kInitialExec = 16 };
static char* (*block_address[kInitialExec])(void);
static pthread_barrier_t loaded;

// Blocks that overlapped, or that two threads shared, would show each other's marks.
static void* check_blocks(void* who) {
  int fresh = 0;
  for (int i = 0; i < kInitialExec; i++) {
    char* block = block_address[i]();
    fresh += block[0] == 7 && block[kBlockSize - 1] == 0;
    block[0] = block[kBlockSize - 1] = 1;
  }
  printf("%s: %d fresh blocks\n", (char*)who, fresh);
  return NULL;
}

static void* wait_then_check(void* who) {
  pthread_barrier_wait(&loaded);
  return check_blocks(who);
}

static void ask_for_the_impossible(void) {
  const size_t size = sizeof(void*) == 8 ? SIZE_MAX >> 4 : SIZE_MAX - (1 << 20);
  void* volatile block = malloc(size);
  void* mapping = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, size);
  const int error = pthread_create(&(pthread_t){0}, &attributes, check_blocks, "impossible");
  show("impossible requests are refused", !block && mapping == MAP_FAILED && error != 0);
}

int main(void) {
  pthread_barrier_init(&loaded, NULL, 2);
  const pthread_t older = start(wait_then_check, "older thread");
  ask_for_the_impossible();
  for (int i = 0; i < kOrdinary; i++) load_copy("ordinary", i);
  printf("loaded %d ordinary plugins\n", kOrdinary);
  for (int i = 0; i < kInitialExec; i++) {
    block_address[i] = symbol(load_copy("initial", i), "block_address");
  }
  check_blocks("main");
  pthread_barrier_wait(&loaded);
  join(older);
  join(start(check_blocks, "newer thread"));
}
