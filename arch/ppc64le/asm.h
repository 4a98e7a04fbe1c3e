/* Registers are written as bare numbers: `mr 3, 4` copies r4 to r3. */
#pragma once

#include "arch/asm.h"

/* clang-format off */
	.abiversion 2

/* Compiled code finds its data through r2, the TOC pointer. A caller from outside leaves the
   function's address in r12, from which this computes it; one from inside skips the computation. */
#define LOAD_TOC(name) \
	0: addis 2, 12, .TOC. - 0b@ha; addi 2, 2, .TOC. - 0b@l; .localentry name, . - 0b
