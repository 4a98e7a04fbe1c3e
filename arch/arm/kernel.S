/* The system calls that C++ cannot make: see arch/interface.h. */
#include <asm/unistd.h>

#include "arch/arm/asm.h"

/* The kernel takes the number in r7 and the arguments in r0 to r5. Our stack arguments then start
   at [sp, #16]. */
.macro begin_frame
	push {r4, r5, r7, lr}
	.cfi_adjust_cfa_offset 16
	.cfi_rel_offset r7, 8
	.cfi_rel_offset lr, 12
.endm

ROUTINE(bobbin_syscall)
	.fnstart
	.save {r4, r5, r7, lr}
	mov ip, sp
	begin_frame
	ldm ip, {r4, r5, r7}
	svc 0
	pop {r4, r5, r7, pc}
	.fnend
END(bobbin_syscall)

ROUTINE(bobbin_syscall_unless)
	.fnstart
	.save {r4, r5, r7, lr}
	begin_frame
	mov ip, r0
	ldr r7, [r1], #4
	ldm r1, {r0-r5}
LABEL(bobbin_window_begin)
	ldr ip, [ip]
	cmp ip, #0
	bne bobbin_window_abort
	svc 0
LABEL(bobbin_window_end)
	pop {r4, r5, r7, pc}
LABEL(bobbin_window_abort)
	mov r0, #-ERROR_CANCELED
	pop {r4, r5, r7, pc}
	.fnend
END(bobbin_syscall_unless)

ROUTINE(bobbin_clone)
	.fnstart
	.cantunwind
	begin_frame
	/* The child has no frame to find `entry` and `argument` in, so they go on its stack. */
	stmdb r1!, {r0, r3}
	mov r0, r2		/* clone(flags, stack, parent_tid, tp, child_tid) */
	add ip, sp, #16
	ldm ip, {r2-r4}
	mov r7, #__NR_clone
	svc 0
	cmp r0, #0
	popne {r4, r5, r7, pc}
	.cfi_undefined lr
	mov fp, #0
	pop {r1, r2}
	mov r0, r2
	blx r1
	mov r7, #__NR_exit
	svc 0
	.fnend
END(bobbin_clone)
