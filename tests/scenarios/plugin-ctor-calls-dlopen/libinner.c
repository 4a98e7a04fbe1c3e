// copies: 1
static __thread int value = 3;
int next(void) { return value++; }
