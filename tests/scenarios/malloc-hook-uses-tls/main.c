// A replacement malloc may use a plugin's TLS, as heap profilers do, so the access must not call
// malloc in turn. The depth check turns what would be endless recursion into a message.
//
// covers: P2
// flags: -fno-builtin
// glibc: It allocates a plugin's TLS with malloc, at the first access.
// axes: model
#include "../plugin.h"
#include "../watched_heap.h"

static int (*note_allocation)(void);
static volatile int depth, reentered;

static bool may_allocate(void) {
  if (!note_allocation) return true;
  if (depth++ == 0) {
    note_allocation();
  } else {
    reentered = 1;
  }
  depth--;
  return true;
}

int main(void) {
  note_allocation = symbol(load("./libtracker.so"), "note_allocation");
  free(malloc(1));
  show("malloc re-entered", reentered);
}
