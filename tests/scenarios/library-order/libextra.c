static const char kName[] = "extra";
#include "announce.h"

int extra(void) { return 1; }
