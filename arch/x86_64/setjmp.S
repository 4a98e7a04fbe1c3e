/* A jmp_buf starts with the registers that a call preserves, the stack pointer and the return address. */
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
1:	mov %rbx, (%rdi)
	mov %rbp, 8(%rdi)
	mov %r12, 16(%rdi)
	mov %r13, 24(%rdi)
	mov %r14, 32(%rdi)
	mov %r15, 40(%rdi)
	lea 8(%rsp), %rax
	mov %rax, 48(%rdi)
	mov (%rsp), %rax
	mov %rax, 56(%rdi)
	jmp bobbin_finish_setjmp
END(__sigsetjmp)

ROUTINE(bobbin_jump)
	mov %esi, %eax
	mov (%rdi), %rbx
	mov 8(%rdi), %rbp
	mov 16(%rdi), %r12
	mov 24(%rdi), %r13
	mov 32(%rdi), %r14
	mov 40(%rdi), %r15
	mov 56(%rdi), %rdx
	mov 48(%rdi), %rsp
	jmp *%rdx
END(bobbin_jump)
