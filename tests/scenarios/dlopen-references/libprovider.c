// copies: 2
static __thread int calls;
int provided(void) { return ++calls; }
