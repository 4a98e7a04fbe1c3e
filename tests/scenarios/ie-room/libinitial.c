// flags: -ftls-model=initial-exec
// copies: 16
#include "size.h"

static __thread char block[kBlockSize] = {7};
char* block_address(void) { return block; }
