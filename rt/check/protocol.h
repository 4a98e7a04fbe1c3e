// What the checking runtime and the `bobbin` command agree on.
#pragma once

#include <string_view>

namespace bobbin::check {

// Lines of a report that `bobbin symbolize` rewrites. Names between backquotes are demangled.
inline constexpr std::string_view kFrameLine = "    frame ";      // ADDRESS LINE-OR-0 PATH
inline constexpr std::string_view kVariableLine = "  variable ";  // SYMBOL PATH

// Its exit status for a use-after-destruction whose variable turns out to be a mere shell.
inline constexpr int kLegalAfterAll = 3;

// Each variable that may have a destructor begins a page of this size, and is padded to its end.
inline constexpr std::size_t kVariableAlignment = 4096;

// An array's destructor gets a second name: this, then the array's symbol.
inline constexpr std::string_view kArrayDestructor = "__bobbin_destroys.";

}  // namespace bobbin::check
