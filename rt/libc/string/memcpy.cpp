// Telling whether two ranges overlap costs one comparison, so memcpy is memmove.
#include <string.h>

#include "rt/base/export.h"
#include "rt/libc/string/move.h"

BOBBIN_HOT_EXPORT void* memmove(void* to, const void* from, size_t size) noexcept {
  return bobbin::string::move(static_cast<char*>(to), static_cast<const char*>(from), size);
}

BOBBIN_ALIAS(memcpy, memmove);
