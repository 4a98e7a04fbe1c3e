/* A jmp_buf starts with the stack pointer, the return address and the registers that a call preserves. */
#include "arch/asm.h"

PUBLIC_ROUTINE(setjmp)
	mov $1, %esi
	jmp 1f
END(setjmp)

PUBLIC_ROUTINE(_setjmp)
	xor %esi, %esi
	jmp 1f
END(_setjmp)

PUBLIC_ROUTINE(__sigsetjmp)
1:	lea 8(%rsp), %rax
	mov %rax, (%rdi)
	mov (%rsp), %rax
	mov %rax, 8(%rdi)
	mov %rbx, 16(%rdi)
	mov %rbp, 24(%rdi)
	mov %r12, 32(%rdi)
	mov %r13, 40(%rdi)
	mov %r14, 48(%rdi)
	mov %r15, 56(%rdi)
	jmp bobbin_finish_setjmp
END(__sigsetjmp)

ROUTINE(bobbin_jump)
	mov %esi, %eax
	mov 16(%rdi), %rbx
	mov 24(%rdi), %rbp
	mov 32(%rdi), %r12
	mov 40(%rdi), %r13
	mov 48(%rdi), %r14
	mov 56(%rdi), %r15
	mov 8(%rdi), %rdx
	mov (%rdi), %rsp
	jmp *%rdx
END(bobbin_jump)
