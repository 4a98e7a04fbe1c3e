#include <string.h>

#include "rt/libc/string/scan.h"

namespace bobbin::string {

BOBBIN_JOB_EXPORT size_t strlen(const char* text) noexcept { return enter_widest<Length>(text); }

}  // namespace bobbin::string
