// flags: -ftls-model=global-dynamic
#include "access.h"
