/* The first instructions of a process. The stack holds argc, argv, the environment and the
   auxiliary vector. */
#include "arch/asm.h"

PUBLIC_ROUTINE(_start)
	.cfi_undefined ra	/* tells unwinders that nothing called us */
	call bobbin_load_global_pointer
	li fp, 0
	mv a0, sp
	andi sp, sp, -16
	call __bobbin_start
END(_start)
