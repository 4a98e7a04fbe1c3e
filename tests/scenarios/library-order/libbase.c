static const char kName[] = "base";
#include "announce.h"

int base(void) { return 1; }
