// The i386 port: see arch/interface.h.
//
// The thread pointer is the base of the %gs segment, and the first word of the TCB points to
// itself, as on x86_64. Here, though, a base can be set only through a table of segments:
// see segments.cpp.
#pragma once

#include "arch/i386/target.h"
#include "arch/interface.h"

namespace bobbin::arch {

inline constexpr const Target& kTarget = kI386;
inline constexpr std::size_t kTcbBelow = 0;
inline constexpr std::size_t kTcbAbove = 0x40;  // -fsplit-stack reads the word at 0x30
inline constexpr bool kActionHasRestorer = true;
inline constexpr std::size_t kMinimumStack = 16384;

// A system call may need all seven registers, which is more than a compiler can spare.
extern "C" [[gnu::visibility("hidden")]] long bobbin_syscall(long number, long a, long b, long c,
                                                             long d, long e, long f);

inline long syscall(long number, long a, long b, long c, long d, long e, long f) {
  return bobbin_syscall(number, a, b, c, d, e, f);
}

inline std::byte* thread_pointer() { return static_cast<std::byte*>(__builtin_thread_pointer()); }

bool load_segment(std::byte* tp);
inline bool set_thread_pointer(std::byte* tp) { return load_segment(tp); }

inline void fill_tcb(std::byte* tp, const Platform& platform) {
  auto* words = reinterpret_cast<std::uintptr_t*>(tp);
  words[0] = reinterpret_cast<std::uintptr_t>(tp);
  words[2] = words[0];         // %gs:8, where some allocators look for the thread's identity
  words[5] = platform.canary;  // %gs:0x14, read by -fstack-protector
}

inline void relax() { __builtin_ia32_pause(); }

extern "C" [[gnu::visibility("hidden")]] void bobbin_sigreturn();
extern "C" [[gnu::visibility("hidden")]] void bobbin_rt_sigreturn();
inline Restorer restorer_for(unsigned long flags) {
  constexpr unsigned long kWantsDetails = 4;  // SA_SIGINFO
  return flags & kWantsDetails ? bobbin_rt_sigreturn : bobbin_sigreturn;
}

inline auto& program_counter(auto& context) {
  constexpr int kEip = 14;
  return context.uc_mcontext.gregs[kEip];
}

inline std::uintptr_t call_resolver(std::uintptr_t resolver, const Platform& /*platform*/) {
  return reinterpret_cast<std::uintptr_t (*)()>(resolver)();
}

inline void enter_program(std::uintptr_t entry, std::uintptr_t* stack) {
  // %edx would hold a function for the program to pass to atexit.
  asm volatile("mov %1, %%esp; jmp *%0" : : "a"(entry), "c"(stack), "d"(0) : "memory");
  __builtin_unreachable();
}

inline Main main_among(void* const (&arguments)[6]) { return reinterpret_cast<Main>(arguments[0]); }

inline void write_descriptor(std::uintptr_t* slot, void (*resolver)(), std::uintptr_t argument) {
  slot[0] = reinterpret_cast<std::uintptr_t>(resolver);
  slot[1] = argument;
}

inline std::uintptr_t descriptor_addend(const std::uintptr_t* slot, bool /*has_symbol*/) {
  return slot[1];
}

}  // namespace bobbin::arch
