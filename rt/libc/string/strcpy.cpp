#include <string.h>

#include "rt/libc/string/terminated.h"

namespace bobbin::string {

BOBBIN_JOB_EXPORT char* strcpy(char* to, const char* from) noexcept {
  return enter_widest<CopyString<false>>(to, from);
}

BOBBIN_JOB_EXPORT char* stpcpy(char* to, const char* from) noexcept {
  return enter_widest<CopyString<true>>(to, from);
}
BOBBIN_ALIAS(__stpcpy, stpcpy);

}  // namespace bobbin::string
