/* How code built with -mtp=soft, clang's default, reads TP. It may change no register but r0, so
   each library links a private copy and no PLT comes between. */
#include "arch/arm/asm.h"

ROUTINE(__aeabi_read_tp)
	mrc p15, 0, r0, c13, c0, 3
	bx lr
END(__aeabi_read_tp)
