// Finding separators, and cutting strings at them.
//
// In C++, <string.h> declares overloads in place of some of these functions, so it is not included.
#include "rt/base/export.h"
#include "rt/libc/string/span.h"
#include "rt/libc/string/terminated.h"

namespace bobbin::string {

BOBBIN_JOB_EXPORT std::size_t strspn(const char* text, const char* members) noexcept {
  return enter_widest<Span<true>>(text, members);
}

BOBBIN_JOB_EXPORT std::size_t strcspn(const char* text, const char* members) noexcept {
  return enter_widest<Span<false>>(text, members);
}

BOBBIN_EXPORT char* strpbrk(const char* text, const char* members) noexcept {
  return find_any(text, members);
}

BOBBIN_EXPORT char* strsep(char** rest, const char* separators) noexcept {
  char* field = *rest;
  if (field) *rest = cut(field, separators);
  return field;
}

BOBBIN_EXPORT char* strtok_r(char* text, const char* separators, char** rest) noexcept {
  return next_token(text, separators, rest);
}
BOBBIN_ALIAS(__strtok_r, strtok_r);

BOBBIN_EXPORT char* strtok(char* text, const char* separators) noexcept {
  static constinit char* rest = nullptr;
  return next_token(text, separators, &rest);
}

}  // namespace bobbin::string
