/* The system calls that C++ cannot make: see arch/interface.h. */
#include <asm/unistd.h>

#include "arch/asm.h"

ROUTINE(bobbin_clone)
	mv t2, a0		/* the child inherits `entry` and `argument` in registers */
	mv t1, a3
	mv a0, a2		/* clone(flags, stack, parent_tid, tp, child_tid) */
	mv a2, a4
	mv a3, a5
	mv a4, a6
	li a7, __NR_clone
	ecall
	beqz a0, 1f
	ret
1:	.cfi_undefined ra
	li fp, 0
	mv a0, t1
	jalr t2
	li a7, __NR_exit
	ecall
END(bobbin_clone)

ROUTINE(bobbin_syscall_unless)
	mv t0, a0
	ld a7, 0(a1)
	ld a0, 8(a1)
	ld a2, 24(a1)
	ld a3, 32(a1)
	ld a4, 40(a1)
	ld a5, 48(a1)
	ld a1, 16(a1)
LABEL(bobbin_window_begin)
	lw t1, (t0)
	bnez t1, bobbin_window_abort
	ecall
LABEL(bobbin_window_end)
	ret
LABEL(bobbin_window_abort)
	li a0, -ERROR_CANCELED
	ret
END(bobbin_syscall_unless)
