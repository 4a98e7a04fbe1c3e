/* TLS descriptor resolvers. x0 holds the descriptor's address, and takes the offset from TP. */
#include "arch/asm.h"

#define DTV -512 /* tls::kDtvOffset: checked in tls_entry.cpp */

ROUTINE(bobbin_descriptor_constant)
	ldr x0, [x0, 8]
	ret
END(bobbin_descriptor_constant)

ROUTINE(bobbin_descriptor_dtv)
	stp x1, x2, [sp, -16]!
	.cfi_adjust_cfa_offset 16
	ldr x0, [x0, 8]
	ldp x1, x0, [x0]	/* index.module and index.offset */
	mrs x2, tpidr_el0
	sub x0, x0, x2
	add x2, x2, DTV
	ldr x2, [x2]
	ldr x2, [x2, x1, lsl 3]	/* dtv[index.module] */
	add x0, x0, x2
	ldp x1, x2, [sp], 16
	.cfi_adjust_cfa_offset -16
	ret
END(bobbin_descriptor_dtv)

ROUTINE(bobbin_descriptor_undefined)
	str x1, [sp, -16]!
	.cfi_adjust_cfa_offset 16
	ldr x0, [x0, 8]
	mrs x1, tpidr_el0
	sub x0, x0, x1
	ldr x1, [sp], 16
	.cfi_adjust_cfa_offset -16
	ret
END(bobbin_descriptor_undefined)
