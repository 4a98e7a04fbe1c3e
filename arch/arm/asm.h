/* arm unwinds by tables of its own, which .fnstart and .fnend make. DWARF's serve only debuggers.
 */
#pragma once

#include "arch/asm.h"

/* clang-format off */
	.syntax unified
	.arm
	.cfi_sections .debug_frame
