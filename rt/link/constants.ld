/* The linker knows every address in a static program that is not position-independent. So the
   tables that are usually writable for relocation, and then protected (RELRO), can be constants
   from the start. That saves a system call, a mapping and a page fault.

   Only an ifunc's address is still unknown. If there is one, these tables begin on a page without
   code, so that rt/static/start.cpp can open them for a moment. */
SECTIONS {
  . = ALIGN(SIZEOF(.rela.plt) == 0 ? 1 : CONSTANT(MAXPAGESIZE));
  HIDDEN(__bobbin_constants_start = .);
  .tdata (READONLY) : { *(.tdata .tdata.* .gnu.linkonce.td.*) }
  .tbss (READONLY) : { *(.tbss .tbss.* .gnu.linkonce.tb.*) *(.tcommon) }
  .preinit_array (READONLY) : {
    HIDDEN(__preinit_array_start = .);
    KEEP(*(.preinit_array))
    HIDDEN(__preinit_array_end = .);
  }
  .init_array (READONLY) : {
    HIDDEN(__init_array_start = .);
    KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) SORT_BY_INIT_PRIORITY(.ctors.*)))
    KEEP(*(.init_array EXCLUDE_FILE(*crtbegin*.o *crtend*.o) .ctors))
    HIDDEN(__init_array_end = .);
  }
  .fini_array (READONLY) : {
    HIDDEN(__fini_array_start = .);
    KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*) SORT_BY_INIT_PRIORITY(.dtors.*)))
    KEEP(*(.fini_array EXCLUDE_FILE(*crtbegin*.o *crtend*.o) .dtors))
    HIDDEN(__fini_array_end = .);
  }
  .data.rel.ro (READONLY) : { *(.data.rel.ro .data.rel.ro.* .gnu.linkonce.d.rel.ro.*) }
  .got (READONLY) : { *(.got .igot) }
  .got.plt (READONLY) : { *(.got.plt .igot.plt) }
  HIDDEN(__bobbin_constants_end = .);
} INSERT AFTER .rodata;

/* Nor does the program need the code that relocates. */
EXTERN(__bobbin_fixed_main)
__bobbin_main = __bobbin_fixed_main;
