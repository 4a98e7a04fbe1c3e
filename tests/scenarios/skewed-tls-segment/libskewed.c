// flags: -Wl,--section-start=.tdata=0x40008,--section-start=.tbss=0x40100
__thread long tag = 3;
__thread _Alignas(256) char line[24];
long* tag_address(void) { return &tag; }
char* line_address(void) { return line; }
