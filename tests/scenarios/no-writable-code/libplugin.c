// flags: -mtls-dialect=gnu2
static __thread int value = 1;
int missing(void);
int next(void) { return value++; }
int call_missing(void) { return missing(); }
