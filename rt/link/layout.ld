/* Each page of the shared runtime that a process touches costs a fault. So the code that every
   process runs lies together, and the large arrays do not come between the small variables. */
SECTIONS {
  .text.early : {
    */start.S.o(.text) */loader/*.o(.text._*)
    */elf/*.o(.text.*) */kernel/*.o(.text.*) */tls/*.o(.text.*) */process/*.o(.text.*)
    */thread/*.o(.text.*) */heap/*.o(.text.*) */stdio/stream*.o(.text.*) */stdio/put.*.o(.text.*)
    */string/mem*.o(.text.*) */string/strlen.*.o(.text.*) */string/strcmp.*.o(.text.*)
    *(.text.*count_call*) */loader/*.o(.rodata .rodata.*) */elf/*.o(.rodata .rodata.*)
    */stdio/stream*.o(.rodata .rodata.*)
  }
} INSERT BEFORE .text;

SECTIONS { .bss.sparse : {
  */stream_list.*.o(.bss.*standard_buffers*) . = ALIGN(4096); */pool.*.o(.bss.sparse)
  *(.bss.sparse .bss.*arenas* .bss.*getmntent*)
} } INSERT AFTER .bss;
