// Code that uses __builtin_cpu_supports refers to this name without calling it, so that it cannot
// be linked with a C library that leaves the TCB's feature words empty. `fill_tcb` writes them.
#include "rt/base/export.h"

BOBBIN_EXPORT void __parse_hwcap_and_convert_at_platform() {}
