// copies: 16
enum { kSixteenths = 1 };
#include "block.h"
