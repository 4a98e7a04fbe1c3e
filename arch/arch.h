// The port for the target being built. The build puts its folder on the include path.
#pragma once

#include "port.h"  // IWYU pragma: export
