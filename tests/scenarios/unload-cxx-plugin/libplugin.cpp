#include "../noisy.h"

// g++ gives this variable the binding STB_GNU_UNIQUE.
inline int& calls() {
  static int count;
  return count;
}

static const Noisy lifetime("plugin");

extern "C" int count_call() { return ++calls(); }
