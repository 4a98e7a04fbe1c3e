// flags: -ftls-model=initial-exec
// copies: 2
#include "image.h"
