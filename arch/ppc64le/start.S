/* The first instructions of a process. The stack holds argc, argv, the environment and the
   auxiliary vector. */
#include "arch/ppc64le/asm.h"

PUBLIC_ROUTINE(_start)
	LOAD_TOC(_start)
	.cfi_undefined lr	/* tells unwinders that nothing called us */
	mr 3, 1
	clrrdi 1, 1, 4
	li 0, 0
	stdu 0, -32(1)		/* a frame with no link to an older one */
	bl __bobbin_start
	nop
END(_start)
