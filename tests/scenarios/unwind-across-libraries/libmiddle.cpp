// copies: 1
#include "../noisy.h"
#include "failure.h"

extern "C" void call_back(void (*callback)()) {
  const Noisy frame("plugin's frame");
  if (!callback) throw Failure(7);
  callback();
}
