#include "rt/base/export.h"
#include "rt/kernel/call.h"
#include "rt/kernel/fatal.h"
#include "rt/libc/string/fortify.h"

BOBBIN_EXPORT void __chk_fail() noexcept {
  constexpr std::string_view kMessage = "*** buffer overflow detected ***: terminated\n";
  bobbin::kernel::call(__NR_write, 2, kMessage.data(), kMessage.size());
  bobbin::kernel::abort_process();
}
