// Our printf has no room for a program's own types, and says so as glibc does when its table is
// full. libquadmath asks from its constructor, and can do without; left undefined, this function
// would stop every program that needs Fortran's runtime or LAPACK.
#include <errno.h>
#include <printf.h>

#include "rt/base/export.h"
#include "rt/kernel/errno.h"

BOBBIN_EXPORT int register_printf_type(printf_va_arg_function /*read*/) noexcept {
  return bobbin::kernel::fail(ENOSPC);
}
