// flags: -ftls-model=global-dynamic -mtls-dialect=gnu2
#include "access.h"
