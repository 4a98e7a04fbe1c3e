// In C++, <string.h> declares overloads in place of these C functions, so it is not included.
#include "rt/base/export.h"
#include "rt/libc/string/scan.h"

namespace bobbin::string {

BOBBIN_EXPORT void* memrchr(const void* text, int byte, std::size_t size) noexcept {
  return const_cast<char*>(
      find_last(static_cast<const char*>(text), static_cast<char>(byte), size));
}

BOBBIN_EXPORT char* strrchr(const char* text, int byte) noexcept {
  return const_cast<char*>(find_last(text, static_cast<char>(byte), length(text) + 1));
}
BOBBIN_ALIAS(rindex, strrchr);

}  // namespace bobbin::string
