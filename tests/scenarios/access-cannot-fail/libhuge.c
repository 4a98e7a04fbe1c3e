// Too big for any reserve, so each thread's block is a mapping of its own.
static __thread volatile int values[6 << 20];
int next(void) { return 7 + values[1 << 20]++; }
