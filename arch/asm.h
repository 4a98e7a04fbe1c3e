/* Macros for the ports' assembly. `%function` is the spelling that every target accepts. */
#pragma once

/* clang-format off */
#define LABEL(name) .globl name; .hidden name; name:
#define ROUTINE(name) .text; .p2align 4; .type name, %function; LABEL(name) .cfi_startproc
#define PUBLIC_ROUTINE(name) .text; .p2align 4; .type name, %function; .weak name; name: .cfi_startproc
#define END(name) .cfi_endproc; .size name, . - name
/* clang-format on */

#define ERROR_CANCELED 125
