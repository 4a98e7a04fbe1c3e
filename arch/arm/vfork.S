/* See rt/libc/posix/clone.cpp. The caller's r7 waits in a register, out of the child's reach. */
#include <asm/unistd.h>

#include "arch/arm/asm.h"

PUBLIC_ROUTINE(vfork)
	mov ip, r7
	mov r7, #__NR_vfork
	svc #0
	mov r7, ip
	b bobbin_finish_vfork
END(vfork)
