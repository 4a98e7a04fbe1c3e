// A static program is one image, and at most one TLS module.
#pragma once

#include "rt/elf/image.h"
#include "rt/tls/module.h"

namespace bobbin::process {

inline constinit elf::Image program_image;
inline constinit tls::Module program_tls;

}  // namespace bobbin::process
