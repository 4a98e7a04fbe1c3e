/* The first instructions of a process. The stack holds argc, argv, the environment and the
   auxiliary vector. */
#include "arch/asm.h"

PUBLIC_ROUTINE(_start)
	.cfi_undefined rip	/* tells unwinders that nothing called us */
	xor %ebp, %ebp
	mov %rsp, %rdi
	and $-16, %rsp
	call __bobbin_start
END(_start)
