#include <string.h>

#include "rt/base/export.h"
#include "rt/libc/string/move.h"

BOBBIN_HOT_EXPORT void* memset(void* to, int byte, size_t size) noexcept {
  return bobbin::string::fill(static_cast<char*>(to), static_cast<char>(byte), size);
}
