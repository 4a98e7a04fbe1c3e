// flags: -ftls-model=initial-exec
#include "access.h"
