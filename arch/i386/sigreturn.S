/* Where a signal handler returns to. libgcc recognises a signal frame by exactly these instructions,
   and gdb by the names, provided that no unwind table covers them or the byte before. */
#include <asm/unistd.h>

#include "arch/asm.h"

	.text
	nop
__restore:
LABEL(bobbin_sigreturn)
	pop %eax
	mov $__NR_sigreturn, %eax
	int $0x80

	nop
__restore_rt:
LABEL(bobbin_rt_sigreturn)
	mov $__NR_rt_sigreturn, %eax
	int $0x80
