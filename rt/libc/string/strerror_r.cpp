#include <string.h>

#include "rt/base/export.h"
#include "rt/libc/string/error_list.h"

namespace bobbin::string {
namespace {

// Copies as much as fits, and tells whether that was all.
bool put(std::string_view text, char* buffer, size_t size) {
  if (size != 0) buffer[text.copy(buffer, size - 1)] = '\0';
  return text.size() < size;
}

}  // namespace

BOBBIN_EXPORT char* strerror_l(int number, locale_t) noexcept { return strerror(number); }

// GNU's form uses the buffer only for a number that is no error.
BOBBIN_EXPORT char* strerror_r(int number, char* buffer, size_t size) noexcept {
  if (const char* known = strerrordesc_np(number)) return const_cast<char*>(known);
  put(UnknownError().describe(number), buffer, size);
  return buffer;
}

// POSIX's form, which a program gets unless it defines _GNU_SOURCE.
BOBBIN_EXPORT int __xpg_strerror_r(int number, char* buffer, size_t size) noexcept {
  const char* text = strerror_r(number, buffer, size);
  if (text == buffer) return EINVAL;
  return put(text, buffer, size) ? 0 : ERANGE;
}

}  // namespace bobbin::string
