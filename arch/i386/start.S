/* The first instructions of a process. The stack holds argc, argv, the environment and the
   auxiliary vector. */
#include "arch/asm.h"

PUBLIC_ROUTINE(_start)
	.cfi_undefined eip	/* tells unwinders that nothing called us */
	xor %ebp, %ebp
	mov %esp, %eax
	and $-16, %esp
	sub $12, %esp
	push %eax
	call __bobbin_start
END(_start)
