// A thread-local variable is ordinary memory. Only its name is private: it means another address
// in each thread, and a thread that is given the address reaches the owner's copy (C11 6.2.4).
//
// Once the owner has ended, a later thread may get the same address, with fresh contents. So the
// address does not identify a thread. Nothing promises that reuse, but a runtime that caches its
// stacks shows it at once.
//
// covers: A14
// checked: An ended thread's memory waits in a quarantine, so no later thread gets its address.
// link: static
// axes: model link
#include "../support.h"

static __thread int value = 1;

static void* borrow(void* owners) {
  show("the address differs per thread", address_of(&value) != address_of(owners));
  *(int*)owners = 2;
  printf("worker's own copy: %d\n", value);
  return NULL;
}

static uintptr_t last_address;
static int reuses, stale;

static void leave_a_mark(void) {
  reuses += address_of(&value) == last_address;
  stale += value != 1;
  last_address = address_of(&value);
  value = 99;
}

int main(void) {
  join(start(borrow, &value));
  printf("main's copy, written by the worker: %d\n", value);

  for (int i = 0; i < 20; i++) in_thread(leave_a_mark);
  show("a later thread got the same address", reuses > 0);
  show("it saw the old contents", stale > 0);
}
