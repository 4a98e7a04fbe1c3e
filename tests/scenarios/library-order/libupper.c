// links: libbase
static const char kName[] = "upper";
#include "announce.h"

int base(void);
int upper(void) { return base() + 1; }
