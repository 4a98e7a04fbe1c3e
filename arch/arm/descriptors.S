/* TLS descriptor resolvers. r0 holds the descriptor's address, and takes the offset from TP. They
   may also change r1. */
#include "arch/arm/asm.h"

#define DTV -512 /* tls::kDtvOffset: checked in tls_entry.cpp */

ROUTINE(bobbin_descriptor_constant)
	ldr r0, [r0]
	bx lr
END(bobbin_descriptor_constant)

ROUTINE(bobbin_descriptor_dtv)
	push {r2, lr}
	.cfi_adjust_cfa_offset 8
	ldr r0, [r0]
	ldm r0, {r1, r2}	/* index.module and index.offset */
	mrc p15, 0, r0, c13, c0, 3
	sub r2, r2, r0
	ldr r0, [r0, #DTV]
	ldr r0, [r0, r1, lsl #2]	/* dtv[index.module] */
	add r0, r0, r2
	pop {r2, pc}
END(bobbin_descriptor_dtv)

ROUTINE(bobbin_descriptor_undefined)
	ldr r0, [r0]
	mrc p15, 0, r1, c13, c0, 3
	sub r0, r0, r1
	bx lr
END(bobbin_descriptor_undefined)
