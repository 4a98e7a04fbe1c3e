/* A jmp_buf starts with the stack pointer, the return address and the registers that a call preserves. */
#include "arch/asm.h"

/* `pair` is stp to save, and ldp to restore. */
.macro registers pair
	\pair x2, x30, [x0]
	\pair x19, x20, [x0, 16]
	\pair x21, x22, [x0, 32]
	\pair x23, x24, [x0, 48]
	\pair x25, x26, [x0, 64]
	\pair x27, x28, [x0, 80]
	\pair d8, d9, [x0, 96]
	\pair d10, d11, [x0, 112]
	\pair d12, d13, [x0, 128]
	\pair d14, d15, [x0, 144]
	\pair x29, x3, [x0, 160]	/* x3 only completes the pair */
.endm

PUBLIC_ROUTINE(setjmp)
	mov w1, 1
	b 1f
END(setjmp)

PUBLIC_ROUTINE(_setjmp)
	mov w1, 0
	b 1f
END(_setjmp)

PUBLIC_ROUTINE(__sigsetjmp)
1:	mov x2, sp
	registers stp
	b bobbin_finish_setjmp
END(__sigsetjmp)

ROUTINE(bobbin_jump)
	registers ldp
	mov sp, x2
	mov w0, w1
	br x30
END(bobbin_jump)
