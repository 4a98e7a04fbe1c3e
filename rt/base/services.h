// What threads, fork and exit need from the layers above them, which define these functions.
#pragma once

namespace bobbin {

enum class ForkSide { kParent, kChild };

namespace heap {
// The calling thread runs no more of the program's code, and its signals are blocked.
void leave_thread();
void before_fork();
void after_fork(ForkSide side);
}  // namespace heap

// These are weak, so that a static program without streams does not link them.
namespace stdio {
[[gnu::weak, gnu::visibility("hidden")]] void flush_at_exit();
[[gnu::weak, gnu::visibility("hidden")]] void before_fork();
[[gnu::weak, gnu::visibility("hidden")]] void after_fork(ForkSide side);
}  // namespace stdio

}  // namespace bobbin
