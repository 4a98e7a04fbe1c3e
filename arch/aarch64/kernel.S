/* The system calls that C++ cannot make: see arch/interface.h. */
#include <asm/unistd.h>

#include "arch/asm.h"

ROUTINE(bobbin_clone)
	mov x10, x0		/* the child inherits `entry` and `argument` in registers */
	mov x11, x3
	mov x0, x2		/* clone(flags, stack, parent_tid, tp, child_tid) */
	mov x2, x4
	mov x3, x5
	mov x4, x6
	mov x8, __NR_clone
	svc 0
	cbz x0, 1f
	ret
1:	.cfi_undefined x30
	mov x29, 0
	mov x0, x11
	blr x10
	mov x8, __NR_exit
	svc 0
END(bobbin_clone)

ROUTINE(bobbin_syscall_unless)
	mov x9, x0
	ldp x8, x0, [x1]
	ldp x4, x5, [x1, 40]
	ldp x2, x3, [x1, 24]
	ldr x1, [x1, 16]
LABEL(bobbin_window_begin)
	ldr w10, [x9]
	cbnz w10, bobbin_window_abort
	svc 0
LABEL(bobbin_window_end)
	ret
LABEL(bobbin_window_abort)
	mov x0, -ERROR_CANCELED
	ret
END(bobbin_syscall_unless)
