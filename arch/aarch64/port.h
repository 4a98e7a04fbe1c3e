// The aarch64 port: see arch/interface.h.
//
// The thread pointer is the system register tpidr_el0, which a program may both read and write. The
// ABI leaves 16 bytes free at that address, and the executable's block follows.
#pragma once

#include "arch/aarch64/target.h"
#include "arch/interface.h"

namespace bobbin::arch {

inline constexpr const Target& kTarget = kAarch64;
inline constexpr std::size_t kTcbBelow = 0;
inline constexpr std::size_t kTcbAbove = kTarget.tls.gap;
inline constexpr bool kActionHasRestorer = true;
inline constexpr std::size_t kMinimumStack = 131072;

inline long syscall(long number, long a, long b, long c, long d, long e, long f) {
  register long x8 asm("x8") = number;
  register long x0 asm("x0") = a;
  register long x1 asm("x1") = b;
  register long x2 asm("x2") = c;
  register long x3 asm("x3") = d;
  register long x4 asm("x4") = e;
  register long x5 asm("x5") = f;
  asm volatile("svc 0"
               : "+r"(x0)
               : "r"(x8), "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5)
               : "memory");
  return x0;
}

inline std::byte* thread_pointer() { return static_cast<std::byte*>(__builtin_thread_pointer()); }

inline bool set_thread_pointer(std::byte* tp) {
  asm volatile("msr tpidr_el0, %0" : : "r"(tp) : "memory");
  return true;
}

// Compiled code reads nothing here: the canary is the global variable __stack_chk_guard.
inline void fill_tcb(std::byte* /*tp*/, const Platform& /*platform*/) {}

inline void relax() { asm volatile("yield"); }

inline Restorer restorer_for(unsigned long /*flags*/) { return nullptr; }

inline auto& program_counter(auto& context) { return context.uc_mcontext.pc; }

inline std::uintptr_t call_resolver(std::uintptr_t resolver, const Platform& platform) {
  constexpr std::uintptr_t kHasDetails = 1UL << 62;  // says that there is a second argument
  const std::uintptr_t details[3] = {sizeof(details), platform.hwcap, platform.hwcap2};
  using Resolver = std::uintptr_t (*)(std::uintptr_t, const std::uintptr_t*);
  return reinterpret_cast<Resolver>(resolver)(platform.hwcap | kHasDetails, details);
}

inline void enter_program(std::uintptr_t entry, std::uintptr_t* stack) {
  // x0 would hold a function for the program to pass to atexit.
  asm volatile("mov sp, %1; mov x0, 0; br %0" : : "r"(entry), "r"(stack) : "x0", "memory");
  __builtin_unreachable();
}

inline Main main_among(void* const (&arguments)[6]) { return reinterpret_cast<Main>(arguments[0]); }

inline void write_descriptor(std::uintptr_t* slot, void (*resolver)(), std::uintptr_t argument) {
  slot[0] = reinterpret_cast<std::uintptr_t>(resolver);
  slot[1] = argument;
}

inline std::uintptr_t descriptor_addend(const std::uintptr_t* /*slot*/, bool /*has_symbol*/) {
  return 0;
}

}  // namespace bobbin::arch
