// Converting between bytes and wide characters. In the "C" locale each is an ASCII character, and
// anything else is an error, so there is never a state to keep between calls.
#pragma once

#include <errno.h>
#include <stddef.h>

#include "rt/kernel/errno.h"
#include "rt/libc/locale/ascii.h"

namespace bobbin::locale {

inline constexpr size_t kIncomplete = static_cast<size_t>(-2);

inline size_t invalid() { return static_cast<size_t>(kernel::fail(EILSEQ)); }

// Unicode's language tags, which glibc drops instead of refusing.
bool is_tag(auto code) { return static_cast<char32_t>(code) >> 7 == 0xe0000 >> 7; }

template <class Wide>
size_t decode(Wide* to, const char* from, size_t size) {
  if (!from) return 0;
  if (size == 0) return kIncomplete;
  if (!ascii::is_ascii(*from)) return invalid();
  if (to) *to = static_cast<Wide>(*from);
  return *from != '\0' ? 1 : 0;
}

size_t encode(char* to, auto code) {
  if (!to) return 1;
  if (is_tag(code)) return 0;
  if (!ascii::is_ascii(code)) return invalid();
  *to = static_cast<char>(code);
  return 1;
}

}  // namespace bobbin::locale
