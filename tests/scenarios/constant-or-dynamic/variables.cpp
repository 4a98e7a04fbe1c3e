#include "../noisy.h"

constinit thread_local int constant = 1729;
thread_local Noisy dynamic("dynamic");
