/* A jmp_buf starts with the stack pointer, the return address and the registers that a call preserves. */
#include "arch/arm/asm.h"

PUBLIC_ROUTINE(setjmp)
	mov r1, #1
	b 1f
END(setjmp)

PUBLIC_ROUTINE(_setjmp)
	mov r1, #0
	b 1f
END(_setjmp)

PUBLIC_ROUTINE(__sigsetjmp)
1:	mov ip, r0
	mov r2, sp
	mov r3, lr
	stmia ip!, {r2-r11}
	vstmia ip, {d8-d15}
	b bobbin_finish_setjmp
END(__sigsetjmp)

ROUTINE(bobbin_jump)
	ldmia r0!, {r2-r11}
	vldmia r0, {d8-d15}
	mov sp, r2
	mov r0, r1
	bx r3
END(bobbin_jump)
