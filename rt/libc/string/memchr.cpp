// In C++, <string.h> declares overloads in place of these C functions, so it is not included.
#include "rt/libc/string/scan.h"

namespace bobbin::string {

BOBBIN_JOB_EXPORT void* memchr(const void* text, int byte, std::size_t size) noexcept {
  return enter_widest<Find>(static_cast<const char*>(text), static_cast<char>(byte), size);
}

BOBBIN_EXPORT void* rawmemchr(const void* text, int byte) noexcept {
  return memchr(text, byte, PTRDIFF_MAX);
}

}  // namespace bobbin::string
