/* The system calls that C++ cannot make: see arch/interface.h. */
#include <asm/unistd.h>

#include "arch/ppc64le/asm.h"

ROUTINE(bobbin_clone)
	/* The child's first frame has no link to an older one. `entry` and `argument` lie above it. */
	li 0, 0
	stdu 0, -48(4)
	std 3, 32(4)
	std 6, 40(4)
	mr 3, 5			/* clone(flags, stack, parent_tid, tp, child_tid) */
	mr 5, 7
	mr 6, 8
	mr 7, 9
	li 0, __NR_clone
	sc
	bns+ 1f
	neg 3, 3
1:	cmpdi 3, 0
	bnelr
	.cfi_undefined lr
	ld 12, 32(1)
	ld 3, 40(1)
	mtctr 12
	bctrl
	li 0, __NR_exit
	sc
END(bobbin_clone)

ROUTINE(bobbin_syscall_unless)
	mr 9, 3
	ld 0, 0(4)
	ld 3, 8(4)
	ld 5, 24(4)
	ld 6, 32(4)
	ld 7, 40(4)
	ld 8, 48(4)
	ld 4, 16(4)
LABEL(bobbin_window_begin)
	lwz 10, 0(9)
	cmpwi 10, 0
	bne- bobbin_window_abort
	sc
LABEL(bobbin_window_end)
	bnslr+
	neg 3, 3
	blr
LABEL(bobbin_window_abort)
	li 3, -ERROR_CANCELED
	blr
END(bobbin_syscall_unless)
