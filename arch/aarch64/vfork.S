/* See rt/libc/posix/clone.cpp. */
#include <asm/unistd.h>

#include "arch/asm.h"

PUBLIC_ROUTINE(vfork)
	mov x0, #0x4111		/* CLONE_VFORK | CLONE_VM | SIGCHLD */
	mov x1, #0
	mov x8, #__NR_clone
	svc #0
	b bobbin_finish_vfork
END(vfork)
