// A thread_local first used by another one's destructor is constructed, then destroyed. That holds
// in a worker and on return from main, where all of them go before any static object
// ([basic.stc.thread], [basic.start.term]).
//
// covers: A8 A11
// axes: compiler link
#include "../noisy.h"
#include "../support.h"

struct Outer {
  ~Outer() { thread_local const Noisy inner("inner"); }
};

static void use() { thread_local const Outer outer; }

int main() {
  in_thread(use);
  use();
  static const Noisy global("static");
}
