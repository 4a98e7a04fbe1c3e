/* See rt/libc/posix/clone.cpp. */
#include <asm/unistd.h>

#include "arch/asm.h"

PUBLIC_ROUTINE(vfork)
	li a0, 0x4111		/* CLONE_VFORK | CLONE_VM | SIGCHLD */
	li a1, 0
	li a7, __NR_clone
	ecall
	tail bobbin_finish_vfork
END(vfork)
