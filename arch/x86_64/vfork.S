/* See rt/libc/posix/clone.cpp. The return address waits in a register, out of the child's reach. */
#include <asm/unistd.h>

#include "arch/asm.h"

PUBLIC_ROUTINE(vfork)
	pop %rdx
	.cfi_adjust_cfa_offset -8
	.cfi_register rip, rdx
	mov $__NR_vfork, %eax
	syscall
	push %rdx
	.cfi_adjust_cfa_offset 8
	.cfi_restore rip
	mov %rax, %rdi
	jmp bobbin_finish_vfork
END(vfork)
