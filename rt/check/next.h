// The checking runtime stands in for some of libstdc++'s functions, and comes before it in the
// scope.
#pragma once

namespace bobbin::check {

// The definition that would be used if we had none. There must be one.
void* next_definition(const char* name);

// Whether the program or one of its libraries defines the name, libstdc++ aside.
bool is_replaced(const char* name);

}  // namespace bobbin::check
