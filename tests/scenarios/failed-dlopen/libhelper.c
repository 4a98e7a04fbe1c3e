#include <stdio.h>

__thread int helper_value = 1;

__attribute__((constructor)) static void construct(void) { puts("helper constructed"); }
