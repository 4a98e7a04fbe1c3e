// Relocation: writing into a library the addresses and TLS offsets that were unknown when it was
// linked.
#pragma once

#include <span>

#include "loader/lookup.h"

namespace bobbin::loader {

// Relocates libraries that have been given their TLS places, in order. With `lazy`, a call that
// cannot be bound fails only when it is made.
bool relocate(std::span<Library* const> batch, bool lazy);

// Binds those of a library's trapped calls that `scope` can now satisfy, as lazy binding would.
void retry_unbound(Library& library, const Scope& scope);

}  // namespace bobbin::loader
