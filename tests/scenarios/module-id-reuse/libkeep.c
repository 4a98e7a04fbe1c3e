// flags: -mtls-dialect=gnu2
static __thread int values[256] = {3};
int* first_value(void) { return values; }
