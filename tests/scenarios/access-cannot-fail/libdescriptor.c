// flags: -mtls-dialect=gnu2
static __thread volatile int values[6 << 20];
int next(void) { return 9 + values[1 << 20]++; }
