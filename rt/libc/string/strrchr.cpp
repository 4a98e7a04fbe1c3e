// In C++, <string.h> declares overloads in place of these C functions, so it is not included.
#include "rt/libc/string/scan.h"

namespace bobbin::string {

BOBBIN_JOB_EXPORT void* memrchr(const void* text, int byte, std::size_t size) noexcept {
  return enter_widest<FindLast>(static_cast<const char*>(text), static_cast<char>(byte), size);
}

BOBBIN_JOB_EXPORT char* strrchr(const char* text, int byte) noexcept {
  return enter_widest<FindLastInString>(text, static_cast<char>(byte));
}
BOBBIN_ALIAS(rindex, strrchr);

}  // namespace bobbin::string
