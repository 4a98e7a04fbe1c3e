// The system calls of the core whose number or shape depends on the target.
#pragma once

#include <asm/unistd.h>

#include <cstdint>

#include "arch/arch.h"

namespace bobbin::arch {

// On 32-bit targets the plain names take 32-bit seconds. The runtime always uses 64.
#ifdef __NR_futex_time64
inline constexpr long kFutex = __NR_futex_time64;
inline constexpr long kClockGettime = __NR_clock_gettime64;
#else
inline constexpr long kFutex = __NR_futex;
inline constexpr long kClockGettime = __NR_clock_gettime;
#endif

// `offset` is a multiple of the page size.
inline long mmap(long address, long size, long protection, long flags, long file,
                 std::int64_t offset) {
#if defined(__NR_mmap2)
  constexpr int kUnit = 4096;  // whatever the page size
  return syscall(__NR_mmap2, address, size, protection, flags, file,
                 static_cast<long>(offset / kUnit));
#elif defined(__s390x__)
  const long arguments[] = {address, size, protection, flags, file, offset};
  return syscall(__NR_mmap, reinterpret_cast<long>(arguments), 0, 0, 0, 0, 0);
#else
  return syscall(__NR_mmap, address, size, protection, flags, file, offset);
#endif
}

// A clone that stays on the caller's stack, as fork does.
inline long clone_process(long flags) {
#ifdef __s390x__
  return syscall(__NR_clone, 0, flags, 0, 0, 0, 0);
#else
  return syscall(__NR_clone, flags, 0, 0, 0, 0, 0);
#endif
}

// Reads at an offset below 2 GiB. preadv, unlike pread64, splits its offset the same way
// everywhere.
inline long read_at(int file, void* buffer, unsigned long size, long offset) {
  const struct {
    void* base;
    unsigned long size;
  } vector = {buffer, size};
  return syscall(__NR_preadv, file, reinterpret_cast<long>(&vector), 1, offset, 0, 0);
}

}  // namespace bobbin::arch
