// One thread's TLS, and how code finds a variable in it.
//
// Each thread has one mapping. From low addresses to high:
//
//                                                                     seam
//   variant I    guard | stack | Area | TCB |TP| start-up blocks | DTV : ... | reserve ...
//   variant II   guard | stack | start-up blocks |TP| TCB | Area | DTV : ... | reserve ...
//
// The TCB holds the few words that the ABI puts at fixed distances from the thread pointer. The
// Area is our own record of the thread. The *reserve* is address space for the blocks of libraries
// that dlopen may bring, and costs no memory until then. Only the executable's block must be on the
// variant's side of TP, so the reserve is on top in both: the stack then shares a page table
// with the TLS that every thread uses. That TLS, with the first entries of the DTV, ends at a page
// boundary, the *seam*, and so usually takes a single page.
//
// The DTV (dynamic thread vector) holds the address of the thread's block for each module id. It is
// complete before the thread starts and before dlopen returns, and it never moves. So an access
// never allocates, locks, fails or checks a generation, and is safe in a signal handler.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "arch/arch.h"
#include "rt/base/align.h"
#include "rt/base/list.h"

namespace bobbin::tls {

inline constexpr arch::TlsAbi kAbi = arch::kTarget.tls;

// The bytes set aside for the Area, and for the thread::Thread that extends it.
inline constexpr std::size_t kAreaRoom = 512;

// From TP to the Area, and so to its first member.
inline constexpr std::ptrdiff_t kDtvOffset =
    kAbi.variant == arch::Variant::kBelowTp
        ? static_cast<std::ptrdiff_t>(arch::kTcbAbove)
        : -kAbi.tp_bias - static_cast<std::ptrdiff_t>(arch::kTcbBelow + kAreaRoom);

struct Stack {
  std::byte* low = nullptr;
  std::size_t size = 0;
  std::size_t guard = 0;
  std::size_t lent = 0;  // to the TLS, at the upper end; see `map_area`

  std::byte* end() const { return low + size; }
  std::byte* top() const { return end() - lent; }
};

struct Area {
  static Area& at(std::byte* tp) { return *reinterpret_cast<Area*>(tp + kDtvOffset); }
  static Area& current() { return at(arch::thread_pointer()); }

  std::byte* tp() { return reinterpret_cast<std::byte*>(this) - kDtvOffset; }
  std::byte* anchor() { return tp() - kAbi.tp_bias; }

  std::byte** dtv = nullptr;
  Stack stack;  // empty for the main thread, and for one that runs on its creator's memory

  // The rest is guarded by the registry's lock.
  std::byte* mapping = nullptr;
  std::byte* end = nullptr;
  Links<Area> registered;
  // Cleared, without the lock, once no thread will use the area until it is prepared again.
  std::atomic<std::uint32_t> in_use = 0;
};

// What general-dynamic code passes to __tls_get_addr. The loader fills it in.
struct Index {
  std::uintptr_t module;
  std::uintptr_t offset;  // within the block, less the ABI's dtv_bias
};

inline void* address_of(const Index& index) {
  const auto block = reinterpret_cast<std::uintptr_t>(Area::current().dtv[index.module]);
  return reinterpret_cast<void*>(block + index.offset + kAbi.dtv_bias);
}

}  // namespace bobbin::tls
