// Ctrl-C must leave no process and no temporary file. So while there is something to clean up, a
// fatal signal only leaves a mark. Whoever waits for a child sees the mark and throws, destructors
// tidy up, and main then dies of the same signal.
#pragma once

#include <exception>

namespace bobbin::toolchain {

class Interrupted : public std::exception {};

// Starts to hold back the signals that end a command. Returns a descriptor that is readable from
// the moment one arrives.
int watch_for_interrupts();

// The signal that has arrived, or 0.
int pending_interrupt();
void throw_if_interrupted();

// Ends this process as `signal` would have, so that the caller's shell sees the true cause.
[[noreturn]] void die_of(int signal);

}  // namespace bobbin::toolchain
