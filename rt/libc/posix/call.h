// Most of the C library's operating-system half is one system call to a function. These helpers
// make each of those one line.
#pragma once

#include <bit>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "arch/posix_calls.h"
#include "rt/kernel/call.h"
#include "rt/kernel/errno.h"
#include "rt/thread/cancel.h"

namespace bobbin::posix {

inline constexpr bool kWideWords = sizeof(long) == sizeof(std::int64_t);

// A 64-bit argument. On 32-bit targets it takes two registers.
struct Wide {
  std::int64_t value;
};

constexpr long low_word(std::int64_t value) { return static_cast<long>(value); }
constexpr long high_word(std::int64_t value) {
  return kWideWords ? 0 : static_cast<long>(value >> 32);
}

// Lays a call's arguments out in registers. All of this folds away.
class CallBuilder {
 public:
  [[gnu::always_inline]] explicit CallBuilder(long number, auto... arguments) : call_(number) {
    (add(arguments), ...);
  }
  const kernel::Call& call() const { return call_; }

 private:
  [[gnu::always_inline]] void add(auto argument) {
    call_.words[++count_] = kernel::Call::to_word(argument);
  }

  [[gnu::always_inline]] void add(Wide argument) {
    static_assert(kWideWords || std::endian::native == std::endian::little);
    if (arch::kPairsStartEven && count_ % 2 != 0) add(0);
    add(low_word(argument.value));
    if (!kWideWords) add(high_word(argument.value));
  }

  kernel::Call call_;
  std::size_t count_ = 0;
};

inline kernel::Result call(long number, auto... arguments) {
  return kernel::perform(CallBuilder(number, arguments...).call());
}

// The same for a call that POSIX makes a cancellation point.
inline kernel::Result call_blocking(long number, auto... arguments) {
  return thread::cancellation_point(CallBuilder(number, arguments...).call());
}

// These two return the call's value, or -1 with errno set.
template <class T = int>
T forward(long number, auto... arguments) {
  return kernel::report<T>(posix::call(number, arguments...));
}

template <class T = int>
T forward_blocking(long number, auto... arguments) {
  return kernel::report<T>(call_blocking(number, arguments...));
}

// Failure, for a function that returns a pointer.
inline std::nullptr_t fail_null(int error) {
  kernel::fail(error);
  return nullptr;
}

// Stores a number in a field that may be too narrow for it. Returns whether it fits.
template <class Field>
bool store(Field& field, auto value) {
  field = static_cast<Field>(value);
  return std::in_range<Field>(value);
}

// Where a header forbids a null argument, the compiler drops a plain test. Programs still pass one.
inline bool is_null(const void* pointer) {
  const void* const volatile unknown = pointer;
  return unknown == nullptr;
}

}  // namespace bobbin::posix
