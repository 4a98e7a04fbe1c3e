// How threads and processes begin and end.

#include "tracer/libraries.h"
#include "tracer/tracer.h"

namespace bobbin::tracer {
namespace {

// The result is a pointer for POSIX and an int for C11.
template <class Result>
Result stand_in(void* index) {
  record(Type::kStart, index, next().pthread_self());
  const Values& values = log::values_at(static_cast<Index>(to_value(index)));
  const Result result = to_pointer<Result (*)(void*)>(values[0])(to_pointer<void*>(values[1]));
  record(Type::kReturn);
  return result;
}

template <class Result>
int create(Result (*function)(void*), void* argument, void* caller, auto pass_on) {
  const Index index = record(Type::kCreate, function, argument, caller);
  if (index == 0) return pass_on(function, argument);
  const int error = pass_on(stand_in<Result>, to_pointer<void*>(index));
  if (error != 0) log::withdraw(index);
  return error;
}

int join(auto* function, pthread_t thread, auto* result, void* caller) {
  // Once it is joined, its pthread_t may name a new thread. The old one was created before now.
  const Index now = log::length();
  const int error = function(thread, result);
  if (error != 0) return error;
  libraries::catch_up_with_unloading();
  record(Type::kJoin, thread, now, caller);
  return 0;
}

}  // namespace
}  // namespace bobbin::tracer

using namespace bobbin::tracer;

BOBBIN_INTERPOSE int pthread_create(pthread_t* thread, const pthread_attr_t* attributes,
                                    void* (*function)(void*), void* argument) noexcept {
  return create(function, argument, BOBBIN_CALLER, [&](auto* entry, void* value) {
    return next().pthread_create(thread, attributes, entry, value);
  });
}

BOBBIN_INTERPOSE int thrd_create(thrd_t* thread, thrd_start_t function, void* argument) {
  return create(function, argument, BOBBIN_CALLER,
                [&](auto* entry, void* value) { return next().thrd_create(thread, entry, value); });
}

BOBBIN_INTERPOSE int pthread_join(pthread_t thread, void** result) {
  return join(next().pthread_join, thread, result, BOBBIN_CALLER);
}

BOBBIN_INTERPOSE int thrd_join(thrd_t thread, int* result) {
  return join(next().thrd_join, thread, result, BOBBIN_CALLER);
}

BOBBIN_INTERPOSE int pthread_cancel(pthread_t thread) {
  record(Type::kCancel, thread, log::length(), BOBBIN_CALLER);
  return next().pthread_cancel(thread);
}

BOBBIN_INTERPOSE void pthread_exit(void* result) {
  record(Type::kThreadExit, BOBBIN_CALLER);
  next().pthread_exit(result);
  __builtin_unreachable();
}

BOBBIN_INTERPOSE void thrd_exit(int result) {
  record(Type::kThreadExit, BOBBIN_CALLER);
  next().thrd_exit(result);
  __builtin_unreachable();
}

BOBBIN_INTERPOSE pid_t fork() noexcept {
  const Index index = record(Type::kFork, BOBBIN_CALLER);
  const pid_t child = next().fork();
  if (child < 0) log::withdraw(index);
  if (child == 0) {
    log::become_process(index);
    libraries::after_fork_in_child();
    record(Type::kStart, index, next().pthread_self());
  }
  return child;
}

BOBBIN_INTERPOSE void exit(int status) noexcept {
  record(Type::kExit, status, false, BOBBIN_CALLER);
  next().exit(status);
  __builtin_unreachable();
}

BOBBIN_INTERPOSE void quick_exit(int status) noexcept {
  record(Type::kExit, status, true, BOBBIN_CALLER);
  next().quick_exit(status);
  __builtin_unreachable();
}
