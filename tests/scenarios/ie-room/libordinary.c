// copies: 100
static __thread char block[128 << 10];
char* block_address(void) { return block; }
