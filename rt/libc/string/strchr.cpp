// In C++, <string.h> declares overloads in place of these C functions, so it is not included.
#include "rt/base/export.h"
#include "rt/libc/string/scan.h"

BOBBIN_EXPORT char* strchrnul(const char* text, int byte) noexcept {
  return const_cast<char*>(bobbin::string::find_or_end(text, static_cast<char>(byte)));
}

BOBBIN_HOT_EXPORT char* strchr(const char* text, int byte) noexcept {
  const char* found = bobbin::string::find_or_end(text, static_cast<char>(byte));
  return *found == static_cast<char>(byte) ? const_cast<char*>(found) : nullptr;
}

BOBBIN_ALIAS(index, strchr);
