// A static program has no libraries, so nothing is ever unloaded.
#include "rt/thread/libraries.h"

namespace bobbin::loader {

Library* pin_library_at(const void* /*address*/) { return nullptr; }
void unpin(Library& /*library*/) {}
void forget_other_threads() {}

}  // namespace bobbin::loader
