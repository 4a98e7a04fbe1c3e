// The riscv64 port: see arch/interface.h.
//
// The thread pointer is the ordinary register tp. It points straight at the executable's block, so
// all that the runtime keeps for a thread lies below it.
#pragma once

#include "arch/interface.h"
#include "arch/no_descriptors.h"
#include "arch/riscv64/target.h"

namespace bobbin::arch {

inline constexpr const Target& kTarget = kRiscv64;
inline constexpr std::size_t kTcbBelow = 0;
inline constexpr std::size_t kTcbAbove = 0;
inline constexpr bool kActionHasRestorer = false;
inline constexpr std::size_t kMinimumStack = 16384;

inline long syscall(long number, long a, long b, long c, long d, long e, long f) {
  register long a7 asm("a7") = number;
  register long a0 asm("a0") = a;
  register long a1 asm("a1") = b;
  register long a2 asm("a2") = c;
  register long a3 asm("a3") = d;
  register long a4 asm("a4") = e;
  register long a5 asm("a5") = f;
  asm volatile("ecall"
               : "+r"(a0)
               : "r"(a7), "r"(a1), "r"(a2), "r"(a3), "r"(a4), "r"(a5)
               : "memory");
  return a0;
}

inline std::byte* thread_pointer() { return static_cast<std::byte*>(__builtin_thread_pointer()); }

inline bool set_thread_pointer(std::byte* tp) {
  asm volatile("mv tp, %0" : : "r"(tp) : "memory");
  return true;
}

// Compiled code reads nothing here: the canary is the global variable __stack_chk_guard.
inline void fill_tcb(std::byte* /*tp*/, const Platform& /*platform*/) {}

// `pause`, spelt as the empty fence that it is to processors and assemblers without it.
inline void relax() { asm volatile(".insn i 0x0f, 0, x0, x0, 0x10"); }

inline Restorer restorer_for(unsigned long /*flags*/) { return nullptr; }

inline auto& program_counter(auto& context) { return context.uc_mcontext.__gregs[0]; }

// The second argument may be a function that probes the CPU. Resolvers must allow for a null one.
inline std::uintptr_t call_resolver(std::uintptr_t resolver, const Platform& platform) {
  using Resolver = std::uintptr_t (*)(std::uintptr_t, void*, void*);
  return reinterpret_cast<Resolver>(resolver)(platform.hwcap, nullptr, nullptr);
}

inline void enter_program(std::uintptr_t entry, std::uintptr_t* stack) {
  // a0 would hold a function for the program to pass to atexit.
  asm volatile("mv sp, %1; li a0, 0; jr %0" : : "r"(entry), "r"(stack) : "a0", "memory");
  __builtin_unreachable();
}

inline Main main_among(void* const (&arguments)[6]) { return reinterpret_cast<Main>(arguments[0]); }

}  // namespace bobbin::arch
