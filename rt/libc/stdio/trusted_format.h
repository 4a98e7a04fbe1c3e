// _FORTIFY_SOURCE=2 allows %n only in a format that the program cannot have written, since in text
// from outside it would let a stranger store to memory.
#pragma once

#include <linux/futex.h>
#include <string.h>
#include <wchar.h>

#include "rt/base/align.h"
#include "rt/kernel/call.h"
#include "rt/kernel/fatal.h"
#include "rt/libc/stdio/directive.h"

namespace bobbin::stdio {

// Has the kernel add zero to the word, atomically. That changes nothing, and fails if the page is
// read-only.
inline bool is_writable(const void* place) {
  const std::uint32_t nobody_waits = 0;
  const std::uintptr_t word = address(place) & ~std::uintptr_t{3};
  return kernel::call(arch::kFutex, &nobody_waits, FUTEX_WAKE_OP_PRIVATE, 0, 0, word,
                      FUTEX_OP(FUTEX_OP_ADD, 0, FUTEX_OP_CMP_LT, 0))
      .ok();
}

inline const char* next_directive(const char* text) { return strchr(text, '%'); }
inline const wchar_t* next_directive(const wchar_t* text) { return wcschr(text, L'%'); }
inline bool has_n(const char* text) { return strchr(text, 'n') != nullptr; }
inline bool has_n(const wchar_t* text) { return wcschr(text, L'n') != nullptr; }

// Returns `format`, or ends the program.
template <class Char>
const Char* trusted(const Char* format, int level) {
  if (level <= 0 || format == nullptr || !has_n(format)) return format;
  for (const Char* next = next_directive(format); next != nullptr; next = next_directive(next)) {
    if (parse_directive(++next).conversion == 'n' && is_writable(format)) {
      kernel::fatal("%n in a writable format");
    }
  }
  return format;
}

}  // namespace bobbin::stdio
