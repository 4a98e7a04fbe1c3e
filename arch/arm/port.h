// The arm port (ARMv7, hard-float): see arch/interface.h.
//
// The thread pointer is a coprocessor register that a program may read but only the kernel may
// write. The ABI leaves 8 bytes free at that address, and the executable's block follows.
//
// The assembly is in the Arm instruction set, where an address is not also a mode. The C++ may be
// Thumb: the linker joins the two.
#pragma once

#include <asm/unistd.h>

#include "arch/arm/target.h"
#include "arch/interface.h"

namespace bobbin::arch {

inline constexpr const Target& kTarget = kArm;
inline constexpr std::size_t kTcbBelow = 0;
inline constexpr std::size_t kTcbAbove = kTarget.tls.gap;
inline constexpr bool kActionHasRestorer = true;
inline constexpr std::size_t kMinimumStack = 16384;

// The number goes in r7, which is also Thumb's frame pointer, so a compiler may refuse to lend it.
extern "C" [[gnu::visibility("hidden")]] long bobbin_syscall(long a, long b, long c, long d, long e,
                                                             long f, long number);

inline long syscall(long number, long a, long b, long c, long d, long e, long f) {
  return bobbin_syscall(a, b, c, d, e, f, number);
}

inline std::byte* thread_pointer() { return static_cast<std::byte*>(__builtin_thread_pointer()); }

inline bool set_thread_pointer(std::byte* tp) {
  return syscall(__ARM_NR_set_tls, reinterpret_cast<long>(tp), 0, 0, 0, 0, 0) == 0;
}

// Compiled code reads nothing here: the canary is the global variable __stack_chk_guard.
inline void fill_tcb(std::byte* /*tp*/, const Platform& /*platform*/) {}

inline void relax() { asm volatile("yield"); }

extern "C" [[gnu::visibility("hidden")]] void bobbin_sigreturn();
extern "C" [[gnu::visibility("hidden")]] void bobbin_rt_sigreturn();
inline Restorer restorer_for(unsigned long flags) {
  constexpr unsigned long kWantsDetails = 4;  // SA_SIGINFO
  return flags & kWantsDetails ? bobbin_rt_sigreturn : bobbin_sigreturn;
}

inline auto& program_counter(auto& context) { return context.uc_mcontext.arm_pc; }

inline std::uintptr_t call_resolver(std::uintptr_t resolver, const Platform& platform) {
  return reinterpret_cast<std::uintptr_t (*)(std::uintptr_t)>(resolver)(platform.hwcap);
}

inline void enter_program(std::uintptr_t entry, std::uintptr_t* stack) {
  // r0 would hold a function for the program to pass to atexit.
  asm volatile("mov sp, %1; mov r0, #0; bx %0" : : "r"(entry), "r"(stack) : "r0", "memory");
  __builtin_unreachable();
}

inline Main main_among(void* const (&arguments)[6]) { return reinterpret_cast<Main>(arguments[0]); }

// The two words are in the opposite order to every other target's.
inline void write_descriptor(std::uintptr_t* slot, void (*resolver)(), std::uintptr_t argument) {
  slot[0] = argument;
  slot[1] = reinterpret_cast<std::uintptr_t>(resolver);
}

// With a symbol, the linker uses the word for the symbol's index.
inline std::uintptr_t descriptor_addend(const std::uintptr_t* slot, bool has_symbol) {
  return has_symbol ? 0 : slot[0];
}

}  // namespace bobbin::arch
