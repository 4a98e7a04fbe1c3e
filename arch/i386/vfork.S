/* See rt/libc/posix/clone.cpp. The return address waits in a register, out of the child's reach. */
#include <asm/unistd.h>

#include "arch/asm.h"

PUBLIC_ROUTINE(vfork)
	pop %ecx
	.cfi_adjust_cfa_offset -4
	.cfi_register eip, ecx
	mov $__NR_vfork, %eax
	int $0x80
	push %ecx
	.cfi_restore eip
	sub $12, %esp
	.cfi_adjust_cfa_offset 16
	mov %eax, (%esp)
	call bobbin_finish_vfork
	add $12, %esp
	.cfi_adjust_cfa_offset -12
	ret
END(vfork)
