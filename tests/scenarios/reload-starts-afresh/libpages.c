enum { kSize = 100001 };
#include "state.h"
