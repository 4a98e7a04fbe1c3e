// In C++, <string.h> declares overloads in place of this C function, so it is not included.
#include "rt/base/export.h"
#include "rt/libc/string/scan.h"

BOBBIN_HOT_EXPORT void* memchr(const void* text, int byte, std::size_t size) noexcept {
  return const_cast<char*>(
      bobbin::string::find(static_cast<const char*>(text), static_cast<char>(byte), size));
}

BOBBIN_EXPORT void* rawmemchr(const void* text, int byte) noexcept {
  return memchr(text, byte, PTRDIFF_MAX);
}
