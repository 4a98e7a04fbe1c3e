/* Where a signal handler returns to. libgcc recognises a signal frame by exactly these two
   instructions, and gdb by the name, provided that no unwind table covers them or the byte before. */
#include <asm/unistd.h>

#include "arch/asm.h"

	.text
	nop
	.type __restore_rt, %function
__restore_rt:
LABEL(bobbin_sigreturn)
	movq $__NR_rt_sigreturn, %rax
	syscall
	.size __restore_rt, . - __restore_rt
