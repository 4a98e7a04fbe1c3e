// flags: -mtls-dialect=gnu2
static __thread int values[256] = {1};
int* first_value(void) { return values; }
