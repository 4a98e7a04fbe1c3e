// The end of a thread's variables.
#pragma once

#include <cstdint>

namespace bobbin::thread {

// Runs the calling thread's thread_local destructors until none is left, new ones included.
void destroy_thread_locals();

// Runs one round of its key destructors. Returns whether it had any values.
bool destroy_key_values();

// Called before the code between two addresses is unmapped.
void drop_key_destructors(std::uintptr_t start, std::uintptr_t end);

}  // namespace bobbin::thread
