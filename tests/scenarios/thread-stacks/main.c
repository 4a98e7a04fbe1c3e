// A thread's stack is at least as large as it asked, with a guard below that nothing can touch. A
// caller may supply the memory instead. It then stays the caller's, free for another use once the
// thread is joined. pthread_getattr_np tells a thread, the main one too, where its stack is.
//
// axes: link
#define _GNU_SOURCE
#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/mman.h>

#include "../support.h"

enum { kStackSize = 512 << 10, kGuardSize = 128 << 10 };
static __thread int value = 1;
static char* lowest;
static size_t size;

static void* find_stack(void* who) {
  pthread_attr_t attributes;
  require(pthread_getattr_np(pthread_self(), &attributes) == 0, "describe a thread");
  pthread_attr_getstack(&attributes, (void**)&lowest, &size);
  pthread_attr_destroy(&attributes);
  printf("%s: TLS %d, locals %s the stack\n", (char*)who, value++,
         address_of(&attributes) - address_of(lowest) < size ? "on" : "off");
  return NULL;
}

// Asks the kernel page by page, since QEMU leaves a guard out of a 32-bit /proc/self/maps.
static bool has_guard_below(char* end) {
  const size_t page_size = (size_t)sysconf(_SC_PAGESIZE);
  bool guarded = true;
  for (char* page = end - kGuardSize; page < end; page += page_size) {
    const bool unreadable = access(page, F_OK) != 0 && errno == EFAULT;
    void* other = mmap(page, page_size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    munmap(other, page_size);
    guarded = guarded && unreadable && other != page;
  }
  return guarded;
}

static void* use_stack(void* who) {
  volatile char most_of_it[kStackSize - (48 << 10)];
  most_of_it[0] = 1;
  find_stack(who);
  show("  the size asked for", size >= kStackSize && most_of_it[0]);
  show("  the guard asked for", has_guard_below(lowest));
  return NULL;
}

static void run_with(const pthread_attr_t* attributes, void* (*body)(void*), char* who) {
  pthread_t thread;
  require(pthread_create(&thread, attributes, body, who) == 0, "start a thread");
  join(thread);
}

int main(void) {
  find_stack("main");

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  show("a stack below PTHREAD_STACK_MIN is refused",
       pthread_attr_setstacksize(&attributes, (size_t)PTHREAD_STACK_MIN - 1) == EINVAL);
  pthread_attr_setstacksize(&attributes, kStackSize);
  run_with(&attributes, find_stack, "chosen size");
  pthread_attr_setguardsize(&attributes, kGuardSize);  // A cached stack's guard is now too small.
  run_with(&attributes, use_stack, "chosen size and guard");

  static _Alignas(64) char own[kStackSize];
  pthread_attr_setstack(&attributes, own, sizeof own);
  for (int i = 0; i < 2; i++) {
    memset(own, 0xff, sizeof own);
    run_with(&attributes, find_stack, "caller's stack");
    show("  the memory given", lowest == own && size == sizeof own);
  }
  pthread_attr_destroy(&attributes);
}
