// These must be linked into each caller, even with the shared runtime: they pass on the caller's
// own
// __dso_handle, so that its handlers go when it is unloaded.
#include <pthread.h>

extern "C" {

[[gnu::visibility("hidden")]] extern void* __dso_handle;

#pragma GCC visibility push(default)
int __cxa_atexit(void (*function)(), void* argument, void* owner);
int __cxa_at_quick_exit(void (*function)(), void* owner);
int __register_atfork(void (*prepare)(), void (*parent)(), void (*child)(), void* owner);
#pragma GCC visibility pop

[[gnu::weak]] int atexit(void (*function)()) noexcept {
  return __cxa_atexit(function, nullptr, &__dso_handle);
}

[[gnu::weak]] int at_quick_exit(void (*function)()) noexcept {
  return __cxa_at_quick_exit(function, &__dso_handle);
}

[[gnu::weak]] int pthread_atfork(void (*prepare)(), void (*parent)(), void (*child)()) noexcept {
  return __register_atfork(prepare, parent, child, &__dso_handle);
}

}  // extern "C"
