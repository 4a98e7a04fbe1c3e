// The private variables from which glibc 2.36's libm reads the CPU's features. It uses them to
// choose between hardware and software for _Float128, and to set the floating-point environment.
#include <cstddef>

#include "arch/arch.h"

struct LoaderConstants {
  std::byte unused[96];
  std::uintptr_t hwcap;
  std::byte more_unused[1104];
  std::uintptr_t hwcap2;
};
static_assert(offsetof(LoaderConstants, hwcap2) == 1208);

extern "C" {
[[gnu::visibility("default")]] LoaderConstants _rtld_global_ro;       // for libm.so
[[gnu::visibility("default")]] std::uintptr_t _dl_hwcap, _dl_hwcap2;  // for libm.a
}

void bobbin::arch::describe_cpu(const Platform& platform) {
  _rtld_global_ro.hwcap = _dl_hwcap = platform.hwcap;
  _rtld_global_ro.hwcap2 = _dl_hwcap2 = platform.hwcap2;
}
