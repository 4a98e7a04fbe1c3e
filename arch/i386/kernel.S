/* The system calls that C++ cannot make: see arch/interface.h. */
#include <asm/unistd.h>

#include "arch/asm.h"

.macro save register
	push \register
	.cfi_adjust_cfa_offset 4
	.cfi_rel_offset \register, 0
.endm

.macro restore register
	pop \register
	.cfi_adjust_cfa_offset -4
	.cfi_restore \register
.endm

/* The kernel's arguments go in registers that our caller expects back. Ours start at 20(%esp). */
.macro begin_frame
	save %ebp; save %edi; save %esi; save %ebx
.endm

.macro return
	.cfi_remember_state
	restore %ebx; restore %esi; restore %edi; restore %ebp
	ret
	.cfi_restore_state
.endm

/* %eax points to the number and the arguments. It is the only register left to hold the number. */
.macro load_arguments
	mov 4(%eax), %ebx
	mov 8(%eax), %ecx
	mov 12(%eax), %edx
	mov 16(%eax), %esi
	mov 20(%eax), %edi
	mov 24(%eax), %ebp
.endm

ROUTINE(bobbin_syscall)
	begin_frame
	lea 20(%esp), %eax
	load_arguments
	mov (%eax), %eax
	int $0x80
	return
END(bobbin_syscall)

ROUTINE(bobbin_syscall_unless)
	begin_frame
	mov 24(%esp), %eax
	load_arguments
	mov 20(%esp), %eax
LABEL(bobbin_window_begin)
	cmpl $0, (%eax)
	jne bobbin_window_abort
	mov 24(%esp), %eax
	mov (%eax), %eax
	int $0x80
LABEL(bobbin_window_end)
	return
LABEL(bobbin_window_abort)
	mov $-ERROR_CANCELED, %eax
	return
END(bobbin_syscall_unless)

/* See segments.cpp. */
ROUTINE(bobbin_clone_with_segment)
	begin_frame
	/* The child has no frame to find `argument` and `entry` in, so they go on its stack. */
	mov 24(%esp), %ecx
	sub $16, %ecx
	mov 32(%esp), %eax
	mov %eax, (%ecx)
	mov 20(%esp), %eax
	mov %eax, 4(%ecx)
	mov 48(%esp), %ebp	/* selector */
	mov 28(%esp), %ebx	/* clone(flags, stack, parent_tid, segment, child_tid) */
	mov 36(%esp), %edx
	mov 40(%esp), %esi
	mov 44(%esp), %edi
	mov $__NR_clone, %eax
	int $0x80
	test %eax, %eax
	jz 1f
	return
1:	.cfi_undefined eip
	test %ebp, %ebp
	jz 2f
	mov %ebp, %gs
	xor %ebp, %ebp
2:	call *4(%esp)
	mov %eax, %ebx
	mov $__NR_exit, %eax
	int $0x80
END(bobbin_clone_with_segment)
