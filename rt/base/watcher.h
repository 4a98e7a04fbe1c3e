// The few moments at which the checking runtime (rt/check) must know what the core does. Only that
// runtime defines these functions; elsewhere they are null.
#pragma once

namespace bobbin::thread {
struct Thread;
}
namespace bobbin::loader {
struct Library;
}

#pragma GCC visibility push(hidden)
namespace bobbin::watcher {

// Its TLS and stack are in place, and it has yet to run.
[[gnu::weak]] void thread_begins(thread::Thread& thread);
// A forced unwind has abandoned frames of the calling thread.
[[gnu::weak]] void frames_left();
// The calling thread runs no more of the program's code.
[[gnu::weak]] void thread_ends(thread::Thread& self);
// Takes a thread that is to be recycled, and returns the one to recycle in its place, or null.
[[gnu::weak]] thread::Thread* delay_reuse(thread::Thread& thread);

// Both with the loader's lock held.
[[gnu::weak]] void placing_tls(loader::Library& library);
[[gnu::weak]] void unmapping(loader::Library& library);

}  // namespace bobbin::watcher
#pragma GCC visibility pop
