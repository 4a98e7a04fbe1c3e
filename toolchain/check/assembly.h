// Two facts that the checking runtime needs, and that only the compiler's output has.
#pragma once

#include <string>
#include <string_view>

namespace bobbin::toolchain {

// Directives to append to GCC's assembly for any target. They give each variable that may have a
// destructor pages of its own, and name each array's destructor after its array.
std::string additions_to(std::string_view assembly);

}  // namespace bobbin::toolchain
