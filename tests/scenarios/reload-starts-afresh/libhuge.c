enum { kSize = 20 << 20 };
#include "state.h"
