#include <string.h>

#include "rt/libc/string/compare.h"

namespace bobbin::string {

BOBBIN_JOB_EXPORT int memcmp(const void* left, const void* right, size_t size) noexcept {
  return enter_widest<Compare>(static_cast<const char*>(left), static_cast<const char*>(right),
                               size);
}
BOBBIN_ALIAS(bcmp, memcmp);
BOBBIN_ALIAS(__memcmpeq, memcmp);

}  // namespace bobbin::string
