// A thread destroys its thread_locals in the reverse order of their first use, whatever the order
// of their declarations ([basic.start.term]). Swapping two calls swaps the destructors.
//
// A destructor may therefore use any older variable. A younger one is already destroyed, and
// would not be constructed again: nothing ever clears its guard. The last thread shows that with
// the guard itself, because touching the dead object would be undefined.
//
// covers: A6 A7
// axes: compiler opt
#include "../noisy.h"
#include "../support.h"

const Noisy& apple() {
  thread_local const Noisy fruit("apple");
  return fruit;
}

// Inline, which makes its guard a symbol that can be named below.
inline const Noisy& pear() {
  thread_local const Noisy fruit("pear");
  return fruit;
}

bool pear_guard_is_set();

struct Basket {
  ~Basket() {
    printf("basket uses the older %s\n", apple().name());
    show("the younger pear still counts as constructed", pear_guard_is_set());
  }
};

int main() {
  in_thread([] {
    apple();
    pear();
  });
  puts("swapped");
  in_thread([] {
    pear();
    apple();
  });
  puts("with a basket between them");
  in_thread([] {
    apple();
    thread_local const Basket basket;
    show("pear counts as constructed", pear_guard_is_set());
    pear();
  });
}
