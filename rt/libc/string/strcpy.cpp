// The strings are mostly short, so these do their measuring and copying inline.
#include <string.h>

#include "rt/base/export.h"
#include "rt/libc/string/move.h"
#include "rt/libc/string/scan.h"

namespace bobbin::string {

BOBBIN_EXPORT char* strcpy(char* to, const char* from) noexcept {
  return move(to, from, length(from) + 1);
}

BOBBIN_EXPORT char* stpcpy(char* to, const char* from) noexcept {
  const size_t count = length(from);
  return move(to, from, count + 1) + count;
}
BOBBIN_ALIAS(__stpcpy, stpcpy);

}  // namespace bobbin::string
