// Built without optimisation, so that the wrapper stays a function that main.cpp can name.
//
// flags: -O0
#include "../noisy.h"

extern thread_local Noisy dynamic;

const Noisy* address_of_dynamic() { return &dynamic; }
