// In C++, <string.h> declares overloads in place of these C functions, so it is not included.
#include "rt/libc/string/scan.h"

namespace bobbin::string {

BOBBIN_JOB_EXPORT char* strchrnul(const char* text, int byte) noexcept {
  return enter_widest<FindOrEnd>(text, static_cast<char>(byte));
}

BOBBIN_JOB_EXPORT char* strchr(const char* text, int byte) noexcept {
  return enter_widest<FindInString>(text, static_cast<char>(byte));
}
BOBBIN_ALIAS(index, strchr);

}  // namespace bobbin::string
