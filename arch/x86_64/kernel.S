/* The system calls that C++ cannot make: see arch/interface.h. */
#include <asm/unistd.h>

#include "arch/asm.h"

ROUTINE(bobbin_clone)
	/* The child has no frame to find `entry` and `argument` in, so they go on its stack. */
	sub $16, %rsi
	mov %rdi, (%rsi)
	mov %rcx, 8(%rsi)
	mov %rdx, %rdi		/* clone(flags, stack, parent_tid, child_tid, tp) */
	mov %r8, %rdx
	mov 8(%rsp), %r10
	mov %r9, %r8
	mov $__NR_clone, %eax
	syscall
	test %rax, %rax
	jz 1f
	ret
1:	.cfi_undefined rip
	xor %ebp, %ebp
	pop %rax
	pop %rdi
	call *%rax
	mov %eax, %edi
	mov $__NR_exit, %eax
	syscall
END(bobbin_clone)

ROUTINE(bobbin_syscall_unless)
	mov %rdi, %rcx
	mov (%rsi), %rax
	mov 8(%rsi), %rdi
	mov 24(%rsi), %rdx
	mov 32(%rsi), %r10
	mov 40(%rsi), %r8
	mov 48(%rsi), %r9
	mov 16(%rsi), %rsi
LABEL(bobbin_window_begin)
	cmpl $0, (%rcx)
	jne bobbin_window_abort
	syscall
LABEL(bobbin_window_end)
	ret
LABEL(bobbin_window_abort)
	mov $-ERROR_CANCELED, %rax
	ret
END(bobbin_syscall_unless)
