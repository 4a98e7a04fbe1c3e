// What __builtin___clear_cache calls. Only the kernel can make every core see new instructions.
#include <sys/cachectl.h>

#include "rt/base/export.h"
#include "rt/kernel/errno.h"

BOBBIN_EXPORT int __riscv_flush_icache(void* start, void* end, unsigned long flags) {
  return bobbin::kernel::report(bobbin::kernel::call(__NR_riscv_flush_icache, start, end, flags));
}
