#include "rt/libc/stdio/formatter.h"

namespace bobbin::stdio {

template int format(Output<char>&, const char*, va_list, number::Rounding, FloatReader);

}  // namespace bobbin::stdio
