/* A jmp_buf starts with the stack pointer, the return address and the registers that a call preserves. */
#include "arch/asm.h"

/* The three instructions are stores to save, and loads to restore. */
.macro registers word, words, double
	\word %r14, 8(%r2)
	\words %r6, %r13, 16(%r2)
	.irp n, 8, 9, 10, 11, 12, 13, 14, 15
	\double %f\n, 16 + 8 * \n(%r2)
	.endr
	\word %r15, 0(%r2)
.endm

PUBLIC_ROUTINE(setjmp)
	lghi %r3, 1
	j 1f
END(setjmp)

PUBLIC_ROUTINE(_setjmp)
	lghi %r3, 0
	j 1f
END(_setjmp)

PUBLIC_ROUTINE(__sigsetjmp)
1:	registers stg, stmg, std
	jg bobbin_finish_setjmp
END(__sigsetjmp)

ROUTINE(bobbin_jump)
	registers lg, lmg, ld
	lgr %r2, %r3
	br %r14
END(bobbin_jump)
