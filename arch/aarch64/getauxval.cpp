// libgcc asks under this name whether the CPU has single-instruction atomics.
#include <sys/auxv.h>

#include "rt/base/export.h"

BOBBIN_EXPORT unsigned long __getauxval(unsigned long type) { return getauxval(type); }
