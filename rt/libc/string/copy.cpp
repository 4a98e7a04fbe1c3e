// The functions of <string.h> and <strings.h> that copy or clear.
#include <string.h>

#include "rt/base/export.h"
#include "rt/libc/string/terminated.h"

namespace bobbin::string {

BOBBIN_EXPORT void* mempcpy(void* to, const void* from, size_t size) noexcept {
  return copy_exactly(static_cast<char*>(to), static_cast<const char*>(from), size);
}
BOBBIN_ALIAS(__mempcpy, mempcpy);

BOBBIN_EXPORT void* memccpy(void* to, const void* from, int last, size_t size) noexcept {
  const auto* bytes = static_cast<const char*>(from);
  const auto* found = static_cast<const char*>(memchr(from, last, size));
  const size_t count = found ? static_cast<size_t>(found - bytes) + 1 : size;
  char* end = copy_exactly(static_cast<char*>(to), bytes, count);
  return found ? end : nullptr;
}

BOBBIN_JOB_EXPORT char* stpncpy(char* to, const char* from, size_t count) noexcept {
  return enter_widest<CopyPadded<true>>(to, from, count);
}

BOBBIN_JOB_EXPORT char* strncpy(char* to, const char* from, size_t count) noexcept {
  return enter_widest<CopyPadded<false>>(to, from, count);
}

BOBBIN_EXPORT char* strcat(char* to, const char* from) noexcept { return append(to, from); }

BOBBIN_EXPORT char* strncat(char* to, const char* from, size_t limit) noexcept {
  return append(to, from, limit);
}

BOBBIN_EXPORT char* strdup(const char* text) noexcept { return duplicate(text, length_of(text)); }
BOBBIN_ALIAS(__strdup, strdup);

BOBBIN_EXPORT char* strndup(const char* text, size_t limit) noexcept {
  return duplicate(text, bounded_length(text, limit));
}
BOBBIN_ALIAS(__strndup, strndup);

BOBBIN_EXPORT void bcopy(const void* from, void* to, size_t size) noexcept {
  memmove(to, from, size);
}

BOBBIN_EXPORT void bzero(void* to, size_t size) noexcept { memset(to, 0, size); }

// The compiler cannot see into this call, which is all that makes it explicit.
BOBBIN_ALIAS(explicit_bzero, bzero);

}  // namespace bobbin::string
