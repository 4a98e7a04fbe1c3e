// copies: 2
#include "image.h"
