/* The system calls that C++ cannot make: see arch/interface.h. */
#include <asm/unistd.h>

#include "arch/asm.h"

ROUTINE(bobbin_clone)
	stg %r6, 48(%r15)
	.cfi_rel_offset %r6, 48
	lgr %r1, %r2		/* the child inherits `entry` and `argument` in registers */
	lgr %r0, %r5
	lay %r2, -160(%r3)	/* clone(stack, flags, parent_tid, child_tid, tp) */
	lgr %r3, %r4
	lgr %r4, %r6
	lg %r5, 168(%r15)
	lg %r6, 160(%r15)
	svc __NR_clone
	cgije %r2, 0, 1f
	lg %r6, 48(%r15)
	br %r14
1:	.cfi_undefined %r14
	xc 0(8, %r15), 0(%r15)
	lgr %r2, %r0
	basr %r14, %r1
	svc __NR_exit
END(bobbin_clone)

ROUTINE(bobbin_syscall_unless)
	stmg %r6, %r8, 48(%r15)
	.cfi_rel_offset %r6, 48
	.cfi_rel_offset %r7, 56
	.cfi_rel_offset %r8, 64
	lgr %r8, %r2
	lmg %r1, %r7, 0(%r3)
LABEL(bobbin_window_begin)
	lt %r0, 0(%r8)
	jne bobbin_window_abort
	svc 0
LABEL(bobbin_window_end)
	lmg %r6, %r8, 48(%r15)
	br %r14
LABEL(bobbin_window_abort)
	lghi %r2, -ERROR_CANCELED
	j bobbin_window_end
END(bobbin_syscall_unless)
