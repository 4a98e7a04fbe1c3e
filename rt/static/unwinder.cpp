// A static program's unwinder is libgcc_eh.a.
#include "rt/thread/libraries.h"

namespace bobbin::loader {

Unwinder unwinder() { return {_Unwind_ForcedUnwind, _Unwind_GetCFA, _Unwind_Backtrace}; }

}  // namespace bobbin::loader
