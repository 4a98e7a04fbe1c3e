// Pages of memory, straight from the kernel.
#pragma once

#include <cstddef>
#include <cstdint>

#include "arch/calls.h"
#include "rt/kernel/call.h"

namespace bobbin::kernel {

// Set from the auxiliary vector before anything is mapped: 4, 16 or 64 KiB.
inline constinit std::size_t page_size = 4096;

inline Result mmap(const void* at, std::size_t size, int protection, int flags, int file = -1,
                   std::int64_t offset = 0) {
  return Result(
      arch::mmap(Call::to_word(at), Call::to_word(size), protection, flags, file, offset));
}

// Private pages that read as zero, or null.
std::byte* map(std::size_t size);

inline void unmap(const void* start, std::size_t size) { call(__NR_munmap, start, size); }

inline bool protect(const void* start, std::size_t size, int protection) {
  return call(__NR_mprotect, start, size, protection).ok();
}

// Gives whole pages back to the kernel, but keeps their addresses. Their contents are unspecified.
void discard(void* start, std::size_t size);

// Makes a range of private anonymous memory read as zero. A large one also stops costing memory.
void wipe(std::byte* start, std::size_t size);

// Threads keep address space for later use. Whoever fails to map `wanted` bytes may call this, with
// no lock of the thread or TLS code held, and try again if it returns true.
using Reclaimer = bool (*)(std::size_t wanted);
inline constinit Reclaimer address_space_reclaimer = nullptr;
inline bool reclaim_address_space(std::size_t wanted) {
  return address_space_reclaimer && address_space_reclaimer(wanted);
}

}  // namespace bobbin::kernel
