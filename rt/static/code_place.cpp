// A static program has no table of symbols in memory.
#include "rt/process/code_place.h"

#include <dlfcn.h>

#include "rt/base/export.h"

namespace bobbin::loader {

CodePlace place_of(const void* /*code*/) { return {}; }

// As in a static link with glibc, no address is in a shared object.
BOBBIN_EXPORT int dladdr(const void* /*pointer*/, Dl_info* /*info*/) noexcept { return 0; }

}  // namespace bobbin::loader
