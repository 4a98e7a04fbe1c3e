/* The first instructions of a process. The stack holds argc, argv, the environment and the
   auxiliary vector. */
#include "arch/arm/asm.h"

PUBLIC_ROUTINE(_start)
	.fnstart
	.cantunwind		/* tells unwinders that nothing called us */
	.cfi_undefined lr
	mov fp, #0
	mov r0, sp
	bic r1, r0, #7
	mov sp, r1
	bl __bobbin_start
	.fnend
END(_start)
