/* The first instructions of a process. The stack holds argc, argv, the environment and the
   auxiliary vector. */
#include "arch/asm.h"

PUBLIC_ROUTINE(_start)
	.cfi_undefined x30	/* tells unwinders that nothing called us */
	mov x29, 0
	mov x0, sp
	bl __bobbin_start
END(_start)
