/* The first instructions of a process. The stack holds argc, argv, the environment and the
   auxiliary vector. */
#include "arch/asm.h"

PUBLIC_ROUTINE(_start)
	.cfi_undefined %r14	/* tells unwinders that nothing called us */
	lgr %r2, %r15
	nill %r15, 0xfff8
	aghi %r15, -160		/* a caller provides the room where its callee saves registers */
	xc 0(8, %r15), 0(%r15)
	brasl %r14, __bobbin_start
END(_start)
