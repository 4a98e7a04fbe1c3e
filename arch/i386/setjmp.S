/* A jmp_buf starts with the stack pointer, the return address and the registers that a call preserves. */
#include "arch/asm.h"

/* The short forms lack room on the stack for a second argument, so bobbin_finish_setjmp is called
   rather than jumped to. %edx says whether to save the signal mask. */
PUBLIC_ROUTINE(setjmp)
	mov $1, %edx
	jmp 1f
END(setjmp)

PUBLIC_ROUTINE(_setjmp)
	xor %edx, %edx
	jmp 1f
END(_setjmp)

PUBLIC_ROUTINE(__sigsetjmp)
	mov 8(%esp), %edx
1:	mov 4(%esp), %ecx
	lea 4(%esp), %eax
	mov %eax, (%ecx)
	mov (%esp), %eax
	mov %eax, 4(%ecx)
	mov %ebx, 8(%ecx)
	mov %esi, 12(%ecx)
	mov %edi, 16(%ecx)
	mov %ebp, 20(%ecx)
	sub $12, %esp
	.cfi_adjust_cfa_offset 12
	mov %ecx, (%esp)
	mov %edx, 4(%esp)
	call bobbin_finish_setjmp
	add $12, %esp
	.cfi_adjust_cfa_offset -12
	ret
END(__sigsetjmp)

ROUTINE(bobbin_jump)
	mov 4(%esp), %ecx
	mov 8(%esp), %eax
	mov 8(%ecx), %ebx
	mov 12(%ecx), %esi
	mov 16(%ecx), %edi
	mov 20(%ecx), %ebp
	mov 4(%ecx), %edx
	mov (%ecx), %esp
	jmp *%edx
END(bobbin_jump)
