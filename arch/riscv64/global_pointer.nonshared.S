/* The linker shortens an executable's accesses to its own data by making them relative to gp. */
#include "arch/asm.h"

ROUTINE(bobbin_load_global_pointer)
	.option norelax		/* or this would be shortened too */
	lla gp, __global_pointer$
	ret
END(bobbin_load_global_pointer)

/* A library's constructor may call into the executable before `_start` has run. */
	.section .preinit_array, "aw"
	.p2align 3
	.dword bobbin_load_global_pointer
