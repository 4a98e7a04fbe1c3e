#include "../noisy.h"

thread_local Noisy elsewhere("elsewhere");
