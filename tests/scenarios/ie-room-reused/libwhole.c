enum { kSixteenths = 16 };
#include "block.h"
