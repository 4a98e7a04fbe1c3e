// flags: -mtls-dialect=gnu2
static __thread int values[1024] = {2};
int* first_value(void) { return values; }
