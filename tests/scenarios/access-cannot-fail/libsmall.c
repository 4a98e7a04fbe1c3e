// copies: 20
static __thread int value = 5;
int next(void) { return value++; }
