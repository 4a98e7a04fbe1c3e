// The tracer watches a program from between it and its C library.
//
// glibc and Bobbin export the same functions, so one preloaded library serves both, and neither
// needs a hook. Each function defined here writes a record and passes the call on. To see a
// destructor run, it registers a stand-in that writes a record and then calls the real one.
//
// It must not change what it watches. So it has no thread-local variables, which would move the
// program's; it tells threads apart by their thread pointers. It creates no key or thread, never
// calls malloc, leaves errno and dlerror alone, and takes its settings out of the environment.
#pragma once

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <threads.h>
#include <unistd.h>

#include <cstdlib>
#include <ctime>

#include "tracer/log.h"

// The C++ ABI's functions, which no C header declares.
extern "C" {
int __cxa_atexit(void (*destructor)(void*), void* object, void* module) noexcept;
int __cxa_thread_atexit_impl(void (*destructor)(void*), void* object, void* module) noexcept;
void __cxa_finalize(void* module);
}

#define BOBBIN_INTERPOSE extern "C" [[gnu::visibility("default")]]
#define BOBBIN_CALLER __builtin_return_address(0)

namespace bobbin::tracer {

// clang-format off
#define BOBBIN_NEXT_FUNCTIONS(X)                                                    \
  X(__cxa_atexit) X(__cxa_finalize) X(__cxa_thread_atexit_impl) X(exit) X(quick_exit) \
  X(fork) X(pthread_create) X(pthread_join) X(pthread_exit) X(pthread_cancel)       \
  X(thrd_create) X(thrd_join) X(thrd_exit) X(pthread_self)                          \
  X(pthread_key_create) X(pthread_key_delete) X(pthread_setspecific)                \
  X(tss_create) X(tss_delete) X(tss_set)                                            \
  X(dlopen) X(dlclose) X(dl_iterate_phdr) X(_dl_find_object)                        \
  X(clock_gettime) X(readlink)
// clang-format on

// The C library's own definitions: those that ours hide, and those that the program might replace.
struct Next {
#define BOBBIN_DECLARE(name) decltype(&::name) name;  // NOLINT(bugprone-macro-parentheses)
  BOBBIN_NEXT_FUNCTIONS(BOBBIN_DECLARE)
#undef BOBBIN_DECLARE
};

// The first call starts the tracer. It may come before our constructor, from another library's, but
// always before there is a second thread.
const Next& next();

// Records an event of the program. Returns its index, or 0 if it was not recorded.
Index record_event(Type type, const Values& values);

template <class... Arguments>
Index record(Type type, Arguments... arguments) {
  return record_event(type, {to_value(arguments)...});
}

// The value of an environment variable, or null.
char* find_setting(std::string_view name);

}  // namespace bobbin::tracer
