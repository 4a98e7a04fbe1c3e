#include <string.h>

#include "rt/base/export.h"
#include "rt/libc/string/error_list.h"

namespace bobbin::string {

BOBBIN_EXPORT const char* strerrorname_np(int number) noexcept {
  static constexpr ErrorTable<&ErrorEntry::name> kNames;
  return kNames.find(number);
}

}  // namespace bobbin::string
