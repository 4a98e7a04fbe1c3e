/* See rt/libc/posix/clone.cpp. */
#include <asm/unistd.h>

#include "arch/asm.h"

	.abiversion 2
PUBLIC_ROUTINE(vfork)
0:	addis 2, 12, .TOC.-0b@ha
	addi 2, 2, .TOC.-0b@l
	.localentry vfork, .-vfork
	li 0, __NR_vfork
	sc
	bns 1f
	neg 3, 3
1:	b bobbin_finish_vfork
END(vfork)
