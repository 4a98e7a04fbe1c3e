// Trouble ends a command with one message and exit status 2. Any function may throw it, and main
// alone prints it.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <system_error>
#include <utility>

namespace bobbin::toolchain {

inline constexpr int kTrouble = 2;

class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The message names the cause and, where there is one, the cure.
template <class... Values>
[[noreturn]] void fail(fmt::format_string<Values...> message, Values&&... values) {
  throw Error(fmt::format(message, std::forward<Values>(values)...));
}

inline std::string error_text(int number) { return std::generic_category().message(number); }

}  // namespace bobbin::toolchain
