/* TLS descriptor resolvers. %eax holds the descriptor's address, and takes the offset from TP. */
#include "arch/asm.h"

#define DTV 0x40 /* tls::kDtvOffset: checked in tls_entry.cpp */

ROUTINE(bobbin_descriptor_constant)
	mov 4(%eax), %eax
	ret
END(bobbin_descriptor_constant)

ROUTINE(bobbin_descriptor_dtv)
	push %edx
	.cfi_adjust_cfa_offset 4
	mov 4(%eax), %edx
	mov (%edx), %eax
	shl $2, %eax
	add %gs:DTV, %eax
	mov (%eax), %eax	/* dtv[index.module] */
	add 4(%edx), %eax
	sub %gs:0, %eax
	pop %edx
	.cfi_adjust_cfa_offset -4
	ret
END(bobbin_descriptor_dtv)

ROUTINE(bobbin_descriptor_undefined)
	mov 4(%eax), %eax
	sub %gs:0, %eax
	ret
END(bobbin_descriptor_undefined)
