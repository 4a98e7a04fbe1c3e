// Two facts that the checking runtime needs, and that only the compiler's output has.
#pragma once

#include <string>
#include <string_view>

namespace bobbin::toolchain {

// Takes GCC's assembly for any target. Gives each variable that may have a destructor pages of its
// own, and names each array's destructor after its array.
std::string prepared_for_checking(std::string_view assembly);

}  // namespace bobbin::toolchain
