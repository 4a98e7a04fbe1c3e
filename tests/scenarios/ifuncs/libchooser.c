static int slow(void) { return 1; }
static int fast(void) { return 2; }

// The resolver reads relocated data, so it must run after the ordinary relocations.
static int (*volatile const choices[])(void) = {slow, fast};
static int (*choose(void))(void) { return choices[1]; }

int exported(void) __attribute__((ifunc("choose")));
__attribute__((visibility("hidden"))) int internal(void) __attribute__((ifunc("choose")));

#if defined __clang__ && defined __i386__
// clang 14 would call it without the PLT, and GNU ld refuses that. A pointer is relocated alike.
static int (*volatile const pointer)(void) = internal;
int call_internal(void) { return 10 * pointer(); }
#else
int call_internal(void) { return 10 * internal(); }
#endif
