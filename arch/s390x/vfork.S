/* See rt/libc/posix/clone.cpp. */
#include <asm/unistd.h>

#include "arch/asm.h"

PUBLIC_ROUTINE(vfork)
	svc __NR_vfork
	jg bobbin_finish_vfork
END(vfork)
