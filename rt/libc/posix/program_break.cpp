// The end of the data segment. Bobbin's heap never moves it, so it is the program's alone.

#include <unistd.h>

#include <cstdint>

#include "rt/libc/posix/exports.h"

namespace {

// The kernel answers with the break as it now is, whether or not it moved.
std::uintptr_t request_break(std::uintptr_t wanted) {
  return static_cast<std::uintptr_t>(kernel::call(__NR_brk, wanted).value());
}

}  // namespace

BOBBIN_EXPORT int brk(void* end) noexcept {
  const auto wanted = reinterpret_cast<std::uintptr_t>(end);
  return request_break(wanted) < wanted ? kernel::fail(ENOMEM) : 0;
}

BOBBIN_EXPORT void* sbrk(intptr_t change) noexcept {
  const std::uintptr_t old = request_break(0);
  std::uintptr_t wanted = 0;
  if (change != 0 &&
      (__builtin_add_overflow(old, change, &wanted) || request_break(wanted) != wanted)) {
    return reinterpret_cast<void*>(std::intptr_t{kernel::fail(ENOMEM)});
  }
  return reinterpret_cast<void*>(old);
}
