/* All of loader/near.stub.cpp in one segment, which the kernel maps with one call.

   The segment must end with a page. Older kernels, such as 6.1, clear the rest of an interpreter's
   last page, and kill the process if they cannot write there. */
PHDRS {
  code PT_LOAD FILEHDR PHDRS FLAGS(5);
  dynamic PT_DYNAMIC FLAGS(4);
  stack PT_GNU_STACK FLAGS(6);
}

SECTIONS {
  . = SIZEOF_HEADERS;
  .dynsym : { *(.dynsym) } :code
  .dynstr : { *(.dynstr) }
  .hash : { *(.hash) }
  .gnu.hash : { *(.gnu.hash) }
  .dynamic : { *(.dynamic) } :code :dynamic
  .text : { *(.text .text.* .rodata .rodata.*) . = ALIGN(CONSTANT(MAXPAGESIZE)); } :code
  .rela.dyn : { *(.rela.*) }
  .data : { *(.data .data.* .bss .bss.*) }
  /DISCARD/ : { *(.note.gnu.property) }
  ASSERT(SIZEOF(.rela.dyn) + SIZEOF(.data) == 0, "the stub can have no variable or relocation")
}
