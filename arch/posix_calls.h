// The system calls of the C library whose number or shape depends on the target.
//
// 32-bit targets began with 16-bit user ids, 32-bit file offsets and 32-bit seconds. Each time one
// ran out, the kernel added wider calls under new names. Bobbin always uses the widest.
#pragma once

#include <asm/unistd.h>

// The number of a call that takes a user or group id.
#ifdef __NR_getuid32
#define BOBBIN_ID_CALL(name) __NR_##name##32
#else
#define BOBBIN_ID_CALL(name) __NR_##name
#endif

// The number of a call that takes a time.
#ifdef __NR_futex_time64
#define BOBBIN_TIME_CALL(name) __NR_##name##_time64
#define BOBBIN_CLOCK_CALL(name) __NR_##name##64  // the same, for those that get or set one
#else
#define BOBBIN_TIME_CALL(name) __NR_##name
#define BOBBIN_CLOCK_CALL(name) __NR_##name
#endif

namespace bobbin::arch {

#ifdef __NR_fcntl64
inline constexpr long kFcntlCall = __NR_fcntl64;
inline constexpr long kSeekCall = __NR__llseek;
inline constexpr long kTruncateCall = __NR_truncate64;
inline constexpr long kFtruncateCall = __NR_ftruncate64;
inline constexpr long kWideSendfileCall = __NR_sendfile64;
inline constexpr long kStatAtCall = __NR_statx;
inline constexpr long kStatfsCall = __NR_statfs64;
inline constexpr long kFstatfsCall = __NR_fstatfs64;
#else
inline constexpr long kFcntlCall = __NR_fcntl;
inline constexpr long kSeekCall = __NR_lseek;
inline constexpr long kTruncateCall = __NR_truncate;
inline constexpr long kFtruncateCall = __NR_ftruncate;
inline constexpr long kWideSendfileCall = __NR_sendfile;
inline constexpr long kStatAtCall = __NR_newfstatat;
inline constexpr long kStatfsCall = __NR_statfs;
inline constexpr long kFstatfsCall = __NR_fstatfs;
#endif

// Whether a 64-bit argument's two registers must start at an even one.
#if defined(__NR_arm_fadvise64_64)
inline constexpr bool kPairsStartEven = true;
inline constexpr long kFadviseCall = __NR_arm_fadvise64_64;
#elif defined(__NR_fadvise64_64)
inline constexpr bool kPairsStartEven = false;
inline constexpr long kFadviseCall = __NR_fadvise64_64;
#else
inline constexpr bool kPairsStartEven = false;
inline constexpr long kFadviseCall = __NR_fadvise64;
#endif

#ifdef __NR_sync_file_range2
inline constexpr long kSyncRangeCall = __NR_sync_file_range2;
inline constexpr bool kSyncRangeFlagsFirst = true;
#else
inline constexpr long kSyncRangeCall = __NR_sync_file_range;
inline constexpr bool kSyncRangeFlagsFirst = false;
#endif

// The thread pointer that clone's `tls` argument asks for.
inline void* requested_thread_pointer(void* tls) {
#ifdef __i386__
  return static_cast<void**>(tls)[1];  // the base of a segment descriptor
#else
  return tls;
#endif
}

// The vDSO's functions. Not every kernel has all three.
#if defined(__aarch64__) || defined(__powerpc64__) || defined(__s390x__)
inline constexpr char kVdsoClock[] = "__kernel_clock_gettime";
inline constexpr char kVdsoSeconds[] = "__kernel_time";
inline constexpr char kVdsoProcessor[] = "__kernel_getcpu";
#elif defined(__NR_futex_time64)
inline constexpr char kVdsoClock[] = "__vdso_clock_gettime64";
inline constexpr char kVdsoSeconds[] = "";  // __vdso_time ends in 2038
inline constexpr char kVdsoProcessor[] = "__vdso_getcpu";
#else
inline constexpr char kVdsoClock[] = "__vdso_clock_gettime";
inline constexpr char kVdsoSeconds[] = "__vdso_time";
inline constexpr char kVdsoProcessor[] = "__vdso_getcpu";
#endif

}  // namespace bobbin::arch
