/* All of loader/near.stub.cpp in one segment, which the kernel maps with one call. */
PHDRS {
  code PT_LOAD FILEHDR PHDRS FLAGS(5);
  dynamic PT_DYNAMIC FLAGS(4);
  stack PT_GNU_STACK FLAGS(6);
}

SECTIONS {
  . = SIZEOF_HEADERS;
  .text : { *(.text .text.* .rodata .rodata.*) } :code
  .dynamic : { *(.dynamic) } :code :dynamic
  .dynsym : { *(.dynsym) } :code
  .rela.dyn : { *(.rela.*) }
  .data : { *(.data .data.* .bss .bss.*) }
  ASSERT(SIZEOF(.rela.dyn) + SIZEOF(.data) == 0, "the stub can have no variable or relocation")
}
