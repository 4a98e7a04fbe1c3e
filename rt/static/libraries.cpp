// A static program has no libraries, so nothing is ever unloaded.
#include "rt/thread/libraries.h"

namespace bobbin::loader {

Library* find_and_pin(const void* /*address*/) { return nullptr; }
void unpin(Library& /*library*/) {}
void forget_other_threads() {}

}  // namespace bobbin::loader
