/* Each unwind table names one of these routines, only so that a static link includes it. The
   unwinder finds its own by number, and the shared runtime must not bring in a second unwinder. */
#include "arch/arm/asm.h"

	.text
LABEL(__aeabi_unwind_cpp_pr0)
LABEL(__aeabi_unwind_cpp_pr1)
LABEL(__aeabi_unwind_cpp_pr2)
	udf #0
