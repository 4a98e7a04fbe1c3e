// What _FORTIFY_SOURCE makes of longjmp: it refuses a jump into a function that has returned.
#include <setjmp.h>
#include <signal.h>

#include <cstdint>

#include "rt/base/export.h"
#include "rt/kernel/call.h"
#include "rt/kernel/fatal.h"

namespace {

// A handler on an alternate stack may jump to the ordinary one, wherever that lies.
bool leaves_signal_stack(std::uintptr_t target) {
  stack_t stack = {};
  if (!bobbin::kernel::call(__NR_sigaltstack, nullptr, &stack).ok()) return true;
  const auto low = reinterpret_cast<std::uintptr_t>(stack.ss_sp);
  return (stack.ss_flags & SS_ONSTACK) && target - low >= stack.ss_size;
}

}  // namespace

BOBBIN_EXPORT [[noreturn]] void __longjmp_chk(jmp_buf buffer, int value) {
  std::uintptr_t target = 0;  // every port saves the stack pointer first
  __builtin_memcpy(&target, buffer, sizeof(target));
  // Stacks grow downwards, so the frames that are still alive lie above this one.
  if (target < reinterpret_cast<std::uintptr_t>(&target) && !leaves_signal_stack(target)) {
    bobbin::kernel::fatal("longjmp to a function that has already returned");
  }
  siglongjmp(buffer, value);
}
