/* A jmp_buf starts with the stack pointer, the return address and the registers that a call preserves. */
#include "arch/ppc64le/asm.h"

/* The three instructions are stores to save, and loads to restore. The stack pointer, the return
   address and the condition register pass through r5, r6 and r7. */
.macro registers word, double, vector
	\word 5, 0(3)
	\word 6, 8(3)
	\word 7, 16(3)
	\word 2, 24(3)
	.irp n, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
	\word \n, 32 + 8 * (\n - 14)(3)
	\double \n, 176 + 8 * (\n - 14)(3)
	.endr
	.irp n, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
	li 8, 320 + 16 * (\n - 20)
	\vector \n, 3, 8
	.endr
.endm

PUBLIC_ROUTINE(setjmp)
	LOAD_TOC(setjmp)
	li 4, 1
	b 1f
END(setjmp)

PUBLIC_ROUTINE(_setjmp)
	LOAD_TOC(_setjmp)
	li 4, 0
	b 1f
END(_setjmp)

PUBLIC_ROUTINE(__sigsetjmp)
	LOAD_TOC(__sigsetjmp)
1:	mr 5, 1
	mflr 6
	mfcr 7
	registers std, stfd, stvx
	b bobbin_finish_setjmp
END(__sigsetjmp)

ROUTINE(bobbin_jump)
	registers ld, lfd, lvx
	mr 1, 5
	mtlr 6
	mtcr 7
	mr 3, 4
	blr
END(bobbin_jump)
