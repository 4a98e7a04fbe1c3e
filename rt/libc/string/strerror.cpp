// Every static printf links this for %m, so the other forms are in strerror_r.cpp.
#include <string.h>

#include "rt/base/export.h"
#include "rt/libc/string/error_list.h"

namespace bobbin::string {

BOBBIN_EXPORT const char* strerrordesc_np(int number) noexcept {
  static constexpr ErrorTable<&ErrorEntry::text> kTexts;
  return kTexts.find(number);
}

BOBBIN_EXPORT char* strerror(int number) noexcept {
  static constinit thread_local UnknownError unknown;
  const char* known = strerrordesc_np(number);
  return const_cast<char*>(known ? known : unknown.describe(number));
}

}  // namespace bobbin::string
