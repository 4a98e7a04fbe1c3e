/* Each page of the shared runtime that a process touches costs a fault. So the code that every
   process runs lies together, and the large arrays do not come between the small variables. */
SECTIONS {
  .text.early : {
    */start.S.o(.text) */loader/*.o(.text._*)
    */elf/*.o(.text.*) */kernel/*.o(.text.*) */tls/*.o(.text.*) */process/*.o(.text.*)
    */thread/*.o(.text.*) */heap/*.o(.text.*) */stdio/stream*.o(.text.*) */stdio/put.*.o(.text.*)
    */string/mem*.o(.text.*) */string/strlen.*.o(.text.*) */string/strcmp.*.o(.text.*)
    */direct_calls.*.o(.text.*) *(.text.*count_call*)
    */loader/*.o(.rodata .rodata.*) */elf/*.o(.rodata .rodata.*) */stdio/stream*.o(.rodata .rodata.*)
  }
} INSERT BEFORE .text;

/* The last page of .data has room for these, and for the start of the table of address ranges.
   The text of the last error, in dlerror.cpp, would crowd that out. */
SECTIONS { .bss.early : {
  EXCLUDE_FILE(*/dlerror.*.o) */loader/*.o(.bss._*)
  */elf/*.o(.bss._*) */kernel/*.o(.bss._*) */tls/*.o(.bss._*) */process/*.o(.bss._*)
  */thread/*.o(.bss._*) */stdio/stream*.o(.bss._*) */address_map.*.o(.bss.sparse)
} } INSERT BEFORE .bss;

SECTIONS { .bss.sparse : {
  . = ALIGN(4096); */pool.*.o(.bss.sparse) *(.bss.sparse .bss.*arenas* .bss.*getmntent*)
} } INSERT AFTER .bss;
