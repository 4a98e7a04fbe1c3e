#include "../noisy.h"

extern "C" void call_back(void (*callback)()) {
  try {
    throw 1;
  } catch (int) {
    std::puts("C++ plugin caught its own exception");
  }
  thread_local const Noisy mine("C++ plugin's thread_local");
  const Noisy frame("C++ plugin's frame");
  callback();
}
