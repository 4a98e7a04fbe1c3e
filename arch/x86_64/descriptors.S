/* TLS descriptor resolvers. %rax holds the descriptor's address, and takes the offset from TP. */
#include "arch/asm.h"

#define DTV 0x80 /* tls::kDtvOffset: checked in tls_entry.cpp */

ROUTINE(bobbin_descriptor_constant)
	mov 8(%rax), %rax
	ret
END(bobbin_descriptor_constant)

ROUTINE(bobbin_descriptor_dtv)
	push %rdx
	.cfi_adjust_cfa_offset 8
	mov 8(%rax), %rdx
	mov (%rdx), %rax
	shl $3, %rax
	add %fs:DTV, %rax
	mov (%rax), %rax	/* dtv[index.module] */
	add 8(%rdx), %rax
	sub %fs:0, %rax
	pop %rdx
	.cfi_adjust_cfa_offset -8
	ret
END(bobbin_descriptor_dtv)

ROUTINE(bobbin_descriptor_undefined)
	mov 8(%rax), %rax
	sub %fs:0, %rax
	ret
END(bobbin_descriptor_undefined)
