/* A jmp_buf starts with the stack pointer, the return address and the registers that a call preserves. */
#include "arch/asm.h"

/* The two instructions are stores to save, and loads to restore. */
.macro registers word, double
	\word sp, 0(a0)
	\word ra, 8(a0)
	.irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
	\word s\n, 16 + 8 * \n(a0)
	\double fs\n, 112 + 8 * \n(a0)
	.endr
.endm

PUBLIC_ROUTINE(setjmp)
	li a1, 1
	j 1f
END(setjmp)

PUBLIC_ROUTINE(_setjmp)
	li a1, 0
	j 1f
END(_setjmp)

PUBLIC_ROUTINE(__sigsetjmp)
1:	registers sd, fsd
	tail bobbin_finish_setjmp
END(__sigsetjmp)

ROUTINE(bobbin_jump)
	registers ld, fld
	mv a0, a1
	ret
END(bobbin_jump)
