// The s390x port: see arch/interface.h.
//
// The thread pointer is split between two 32-bit access registers: %a0 has the high half and %a1
// the low. It points at the TCB, with the executable's block below.
#pragma once

#include "arch/interface.h"
#include "arch/no_descriptors.h"
#include "arch/s390x/target.h"

namespace bobbin::arch {

inline constexpr const Target& kTarget = kS390x;
inline constexpr std::size_t kTcbBelow = 0;
inline constexpr std::size_t kTcbAbove = 0x40;  // -fsplit-stack reads the word at 0x38
inline constexpr bool kActionHasRestorer = true;
inline constexpr std::size_t kMinimumStack = 16384;

inline long syscall(long number, long a, long b, long c, long d, long e, long f) {
  register long r1 asm("r1") = number;
  register long r2 asm("r2") = a;
  register long r3 asm("r3") = b;
  register long r4 asm("r4") = c;
  register long r5 asm("r5") = d;
  register long r6 asm("r6") = e;
  register long r7 asm("r7") = f;
  asm volatile("svc 0"
               : "+r"(r2)
               : "r"(r1), "r"(r3), "r"(r4), "r"(r5), "r"(r6), "r"(r7)
               : "memory");
  return r2;
}

inline std::byte* thread_pointer() { return static_cast<std::byte*>(__builtin_thread_pointer()); }

inline bool set_thread_pointer(std::byte* tp) {
  asm volatile("lam %%a0, %%a1, %0" : : "Q"(tp) : "memory");
  return true;
}

inline void fill_tcb(std::byte* tp, const Platform& platform) {
  *reinterpret_cast<std::uintptr_t*>(tp + 0x28) = platform.canary;  // read by -fstack-protector
}

// Programs have no instruction for this.
inline void relax() {}

inline Restorer restorer_for(unsigned long /*flags*/) { return nullptr; }

inline auto& program_counter(auto& context) { return context.uc_mcontext.psw.addr; }

inline std::uintptr_t call_resolver(std::uintptr_t resolver, const Platform& platform) {
  return reinterpret_cast<std::uintptr_t (*)(std::uintptr_t)>(resolver)(platform.hwcap);
}

inline void enter_program(std::uintptr_t entry, std::uintptr_t* stack) {
  // %r14 would hold a function for the program to pass to atexit.
  asm volatile("lgr %%r15, %1; lghi %%r14, 0; br %0" : : "a"(entry), "r"(stack) : "r14", "memory");
  __builtin_unreachable();
}

inline Main main_among(void* const (&arguments)[6]) { return reinterpret_cast<Main>(arguments[0]); }

}  // namespace bobbin::arch
