// The mapping that holds a thread's stack and TLS. area.h has the drawing.
#pragma once

#include <cstddef>

#include "rt/tls/area.h"

namespace bobbin::tls {

// Maps and registers an area whose blocks are still to be prepared, or returns null. The sizes are
// multiples of the page size, and the TLS comes on top of them. The room after the Area is zero.
Area* map_area(std::size_t stack_size, std::size_t guard_size);
void unmap_area(Area& area);

// For the main thread of a static program. With no stack and no reserve it usually fits in the
// pool, which saves a mapping and its page tables. The memory is never given back.
Area* allocate_area();

// Takes the unused end of the reserve out of every area, present and future, if that could make
// room for `wanted` bytes that were refused. Returns whether it is worth trying again.
bool shrink_areas(std::size_t wanted);

}  // namespace bobbin::tls
