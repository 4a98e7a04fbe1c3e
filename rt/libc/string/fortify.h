// With _FORTIFY_SOURCE, the compiler calls a `__*_chk` form of a function and adds an argument: how
// much room it knows the destination to have.
#pragma once

#include <cstddef>

extern "C" [[noreturn, gnu::visibility("default")]] void __chk_fail() noexcept;

namespace bobbin::string {

// Returns `needed`, or ends the program.
inline std::size_t check_room(std::size_t needed, std::size_t room) {
  if (needed > room) [[unlikely]] {
    __chk_fail();
  }
  return needed;
}

}  // namespace bobbin::string
