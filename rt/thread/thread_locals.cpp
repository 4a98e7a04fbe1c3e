// Destructors of thread_local variables.
//
// For `thread_local T x;` the compiler emits, at the first use in each thread:
//
//   if (!guard) { new (&x) T; guard = true; __cxa_thread_atexit(&T::~T, &x, &__dso_handle); }
//
// and libstdc++ passes that call on to us. `__dso_handle` lies in the caller's library, which must
// stay loaded until the destructor has run, even if the program closes it first.
#include "rt/base/export.h"
#include "rt/kernel/fatal.h"
#include "rt/thread/destructors.h"
#include "rt/thread/libraries.h"
#include "rt/thread/thread.h"

namespace bobbin::thread {

void destroy_thread_locals() {
  Thread::current().destructors.drain([](Destructor destructor) {
    destructor.function(destructor.object);
    if (destructor.library) loader::unpin(*destructor.library);
  });
}

void add_destructor(void (*function)(void*), void* object, const void* owner) {
  // Compiled code ignores the result, so returning an error would silently lose a destructor.
  if (!Thread::current().destructors.add({function, object, loader::pin_library_at(owner)})) {
    kernel::fatal("no memory to register a thread_local destructor");
  }
}

BOBBIN_EXPORT [[gnu::flatten]] int __cxa_thread_atexit_impl(void (*function)(void*), void* object,
                                                            void* dso_handle) {
  add_destructor(function, object, dso_handle);
  return 0;
}

}  // namespace bobbin::thread
