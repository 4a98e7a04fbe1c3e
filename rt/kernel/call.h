// System calls. They report failure in their result and never touch errno, so they also work
// before the thread pointer is set and after a thread's TLS is gone.
#pragma once

#include <asm/errno.h>
#include <asm/unistd.h>

#include <cstddef>
#include <type_traits>

#include "arch/arch.h"

namespace bobbin::kernel {

// A value, or an error number. The kernel keeps -4095 to -1 for errors.
class Result {
 public:
  constexpr explicit Result(long raw) : raw_(raw) {}
  static constexpr Result failure(int error) { return Result(-error); }

  constexpr bool ok() const { return static_cast<unsigned long>(raw_) < -4095UL; }
  constexpr int error() const { return ok() ? 0 : static_cast<int>(-raw_); }
  constexpr long value() const { return raw_; }

 private:
  long raw_;
};

// A system call that has not been made yet: its number, then its arguments.
struct Call {
  template <class... Arguments>
  explicit Call(long number, Arguments... arguments) : words{number, to_word(arguments)...} {}

  template <class T>
  static long to_word(T value) {
    if constexpr (std::is_pointer_v<T> || std::is_null_pointer_v<T>) {
      return reinterpret_cast<long>(value);
    } else {
      static_assert(sizeof(T) <= sizeof(long), "this argument needs two registers");
      return static_cast<long>(value);
    }
  }

  long words[7];
};

[[gnu::always_inline]] inline Result perform(const Call& call) {
  const long* words = call.words;
  return Result(
      arch::syscall(words[0], words[1], words[2], words[3], words[4], words[5], words[6]));
}

template <class... Arguments>
[[gnu::always_inline]] inline Result call(long number, Arguments... arguments) {
  return perform(Call(number, arguments...));
}

}  // namespace bobbin::kernel
