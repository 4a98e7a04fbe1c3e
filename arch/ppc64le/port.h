// The ppc64le port (ELFv2): see arch/interface.h.
//
// The thread pointer is the ordinary register r13. It points 0x7000 bytes past the start of the
// executable's block, so that a signed 16-bit displacement reaches 60 KiB of TLS and 4 KiB of TCB.
#pragma once

#include <string_view>

#include "arch/interface.h"
#include "arch/no_descriptors.h"
#include "arch/ppc64le/target.h"

namespace bobbin::arch {

inline constexpr const Target& kTarget = kPpc64le;
inline constexpr std::size_t kTcbBelow = 0x80;
inline constexpr std::size_t kTcbAbove = 0;
inline constexpr bool kActionHasRestorer = true;
inline constexpr std::size_t kMinimumStack = 131072;

// The kernel reports failure with a condition bit and a positive error number.
inline long syscall(long number, long a, long b, long c, long d, long e, long f) {
  register long r0 asm("r0") = number;
  register long r3 asm("r3") = a;
  register long r4 asm("r4") = b;
  register long r5 asm("r5") = c;
  register long r6 asm("r6") = d;
  register long r7 asm("r7") = e;
  register long r8 asm("r8") = f;
  asm volatile("sc; bns+ 1f; neg %1, %1; 1:"
               : "+r"(r0), "+r"(r3), "+r"(r4), "+r"(r5), "+r"(r6), "+r"(r7), "+r"(r8)
               :
               : "r9", "r10", "r11", "r12", "cr0", "ctr", "xer", "memory");
  return r3;
}

inline std::byte* thread_pointer() {
  std::byte* tp = nullptr;
  asm("mr %0, 13" : "=r"(tp));
  return tp;
}

inline bool set_thread_pointer(std::byte* tp) {
  asm volatile("mr 13, %0" : : "r"(tp) : "memory");
  return true;
}

// The numbers that __builtin_cpu_is compares with. No older processor runs this ABI.
inline std::int32_t processor_number(const char* platform_name) {
  const std::string_view name = platform_name ? platform_name : "";
  if (name == "power8") return 45;
  if (name == "power9") return 46;
  if (name == "power10") return 47;
  return -1;
}

inline void fill_tcb(std::byte* tp, const Platform& platform) {
  // The kernel names only the newest level of the architecture. These are the bits of the older.
  constexpr std::uintptr_t kOlderLevels = 0x000e1100;
  // The first two are read by __builtin_cpu_supports and __builtin_cpu_is.
  *reinterpret_cast<std::uintptr_t*>(tp - 0x7068) =
      (platform.hwcap | kOlderLevels) << 32 | (platform.hwcap2 & 0xffffffff);
  *reinterpret_cast<std::int32_t*>(tp - 0x705c) = processor_number(platform.name);
  *reinterpret_cast<std::uintptr_t*>(tp - 0x7010) = platform.canary;
}

// These two moves change nothing but the priority of the hardware thread: low, then normal again.
inline void relax() { asm volatile("or 1, 1, 1; or 2, 2, 2"); }

inline Restorer restorer_for(unsigned long /*flags*/) { return nullptr; }

inline auto& program_counter(auto& context) {
  constexpr int kNextInstruction = 32;
  return context.uc_mcontext.gp_regs[kNextInstruction];
}

inline std::uintptr_t call_resolver(std::uintptr_t resolver, const Platform& platform) {
  return reinterpret_cast<std::uintptr_t (*)(std::uintptr_t)>(resolver)(platform.hwcap);
}

inline void enter_program(std::uintptr_t entry, std::uintptr_t* stack) {
  // A function finds its data from its own address, in r12. r7 would hold one to pass to atexit.
  register std::uintptr_t r12 asm("r12") = entry;
  asm volatile("mr 1, %1; li 7, 0; mtctr %0; bctr"
               :
               : "r"(r12), "r"(stack)
               : "r7", "ctr", "memory");
  __builtin_unreachable();
}

// The sixth argument points to a table, whose second word is main.
inline Main main_among(void* const (&arguments)[6]) { return static_cast<Main*>(arguments[5])[1]; }

}  // namespace bobbin::arch
