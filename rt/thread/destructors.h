// The end of a thread's variables.
#pragma once

#include <cstdint>

namespace bobbin::thread {

// `owner` is an address in the library that must stay loaded until the call.
void add_destructor(void (*function)(void*), void* object, const void* owner);

// Runs the calling thread's thread_local destructors until none is left, new ones included.
void destroy_thread_locals();

// Runs one round of its key destructors. Returns whether it had any values.
bool destroy_key_values();

// Called before the code between two addresses is unmapped.
void drop_key_destructors(std::uintptr_t start, std::uintptr_t end);

}  // namespace bobbin::thread
