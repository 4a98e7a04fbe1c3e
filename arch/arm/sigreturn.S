/* Where a signal handler returns to. The kernel's own code for that has no unwind table, and
   cancellation must pass through it. These say where the signal frame keeps the registers. */
#include <asm/unistd.h>

#include "arch/arm/asm.h"

.macro restorer name, number, distance
	.fnstart
	.save {r0-r15}
	.pad #\distance
	nop			/* unwinders look up the instruction before a return address */
	.type \name, %function
LABEL(\name)
	mov r7, #\number
	svc 0
	.fnend
.endm

	.text
	.p2align 2
	restorer bobbin_sigreturn, (__NR_sigreturn), 32		/* a ucontext_t */
	restorer bobbin_rt_sigreturn, (__NR_rt_sigreturn), 160	/* a siginfo_t comes first */
