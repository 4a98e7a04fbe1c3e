// Calls the program's code, and cleans up if an exception or a cancellation unwinds through it.
#pragma once

// Calls `function(argument)`. Calls `undo(state)` only if that does not return.
extern "C" [[gnu::visibility("hidden")]] void bobbin_guarded_call(void (*function)(void*),
                                                                  void* argument,
                                                                  void (*undo)(void*), void* state);
