// flags: -ftls-model=initial-exec
// links: libhelper
extern __thread int helper_value;
static __thread volatile char block[50000000];
int sum(void) { return helper_value + block[0]; }
