// The guard of `fruit` in `pear()`. Its first byte says whether the variable was constructed.
extern __thread char pear_guard asm("_ZGVZ4pearvE5fruit");

bool pear_guard_is_set() { return pear_guard != 0; }
