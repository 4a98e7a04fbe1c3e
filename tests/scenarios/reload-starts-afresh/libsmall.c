enum { kSize = 100 };
#include "state.h"
