// links: libupper libextra
static const char kName[] = "plugin";
#include "announce.h"

int upper(void);
int extra(void);
int plugin(void) { return upper() + extra(); }
