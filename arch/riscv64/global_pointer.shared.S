/* gp belongs to the executable, so the loader's own `_start` leaves it alone. */
#include "arch/asm.h"

ROUTINE(bobbin_load_global_pointer)
	ret
END(bobbin_load_global_pointer)
