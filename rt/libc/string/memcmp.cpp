#include <string.h>

#include "rt/base/export.h"
#include "rt/libc/string/compare.h"

BOBBIN_HOT_EXPORT int memcmp(const void* left, const void* right, size_t size) noexcept {
  return bobbin::string::compare(static_cast<const char*>(left), static_cast<const char*>(right),
                                 size);
}

BOBBIN_ALIAS(bcmp, memcmp);
BOBBIN_ALIAS(__memcmpeq, memcmp);
