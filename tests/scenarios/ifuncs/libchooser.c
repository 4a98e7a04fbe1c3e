static int slow(void) { return 1; }
static int fast(void) { return 2; }

// The resolver reads relocated data, so it must run after the ordinary relocations.
static int (*volatile const choices[])(void) = {slow, fast};
static int (*choose(void))(void) { return choices[1]; }

int exported(void) __attribute__((ifunc("choose")));
__attribute__((visibility("hidden"))) int internal(void) __attribute__((ifunc("choose")));

int call_internal(void) { return 10 * internal(); }
