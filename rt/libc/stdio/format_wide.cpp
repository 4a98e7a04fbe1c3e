#include "rt/libc/stdio/formatter.h"

namespace bobbin::stdio {

template int format(Output<wchar_t>&, const wchar_t*, va_list, number::Rounding, FloatReader);

}  // namespace bobbin::stdio
