// A static program has no table of symbols in memory.
#include "rt/process/code_place.h"

namespace bobbin::loader {

CodePlace place_of(const void* /*code*/) { return {}; }

}  // namespace bobbin::loader
