// The x86_64 port: see arch/interface.h.
//
// The thread pointer is the base of the %fs segment. Ordinary instructions cannot read that base,
// only address memory through it, so the ABI has the first word of the TCB point to itself.
#pragma once

#include <asm/prctl.h>
#include <asm/unistd.h>

#include "arch/interface.h"
#include "arch/x86_64/target.h"

namespace bobbin::arch {

inline constexpr const Target& kTarget = kX86_64;
inline constexpr std::size_t kTcbBelow = 0;
inline constexpr std::size_t kTcbAbove = 0x80;  // -fsplit-stack reads the word at 0x70
inline constexpr bool kActionHasRestorer = true;
inline constexpr std::size_t kMinimumStack = 16384;

inline long syscall(long number, long a, long b, long c, long d, long e, long f) {
  register long r10 asm("r10") = d;
  register long r8 asm("r8") = e;
  register long r9 asm("r9") = f;
  asm volatile("syscall"
               : "+a"(number)
               : "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8), "r"(r9)
               : "rcx", "r11", "memory");
  return number;
}

inline std::byte* thread_pointer() { return static_cast<std::byte*>(__builtin_thread_pointer()); }

inline bool set_thread_pointer(std::byte* tp) {
  return syscall(__NR_arch_prctl, ARCH_SET_FS, reinterpret_cast<long>(tp), 0, 0, 0, 0) == 0;
}

inline void fill_tcb(std::byte* tp, const Platform& platform) {
  auto* words = reinterpret_cast<std::uintptr_t*>(tp);
  words[0] = reinterpret_cast<std::uintptr_t>(tp);
  words[2] = words[0];         // %fs:0x10, where some allocators look for the thread's identity
  words[5] = platform.canary;  // %fs:0x28, read by -fstack-protector
}

inline void relax() { __builtin_ia32_pause(); }

extern "C" [[gnu::visibility("hidden")]] void bobbin_sigreturn();
inline Restorer restorer_for(unsigned long /*flags*/) { return bobbin_sigreturn; }

inline auto& program_counter(auto& context) {
  constexpr int kRip = 16;
  return context.uc_mcontext.gregs[kRip];
}

inline std::uintptr_t call_resolver(std::uintptr_t resolver, const Platform& /*platform*/) {
  return reinterpret_cast<std::uintptr_t (*)()>(resolver)();
}

inline void enter_program(std::uintptr_t entry, std::uintptr_t* stack) {
  // %rdx would hold a function for the program to pass to atexit.
  asm volatile("mov %1, %%rsp; jmp *%0" : : "a"(entry), "c"(stack), "d"(0L) : "memory");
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
