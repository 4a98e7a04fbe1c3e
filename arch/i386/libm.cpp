// The private variables from which libm reads the CPU's features: see arch/x86/features.h.
#include "arch/arch.h"
#include "arch/x86/features.h"

struct LoaderConstants {
  std::byte unused[0x48];
  bobbin::arch::CpuFeatures features;
};

extern "C" {
[[gnu::visibility("default")]] LoaderConstants _rtld_global_ro;                 // for libm.so
[[gnu::visibility("default")]] bobbin::arch::CpuFeatures _dl_x86_cpu_features;  // for libm.a
}

void bobbin::arch::describe_cpu(const Platform& /*platform*/) {
  read_features(_dl_x86_cpu_features);
  _rtld_global_ro.features = _dl_x86_cpu_features;
}
