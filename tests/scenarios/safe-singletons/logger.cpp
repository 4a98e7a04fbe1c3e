#include "logger.h"

#include <new>

// Both are constant-initialised, so they are ready before any constructor runs.
static int users;
alignas(Noisy) static unsigned char storage[sizeof(Noisy)];

const Noisy& logger() { return *std::launder(reinterpret_cast<Noisy*>(storage)); }

LoggerUser::LoggerUser() {
  if (users++ == 0) new (storage) Noisy("logger");
}

LoggerUser::~LoggerUser() {
  if (--users == 0) logger().~Noisy();
}
