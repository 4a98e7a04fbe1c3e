// Between the program's times, whose width it chooses when it is compiled, and the kernel's,
// which Bobbin always passes as 64 bits.
//
// These functions are `static` because timespec and timeval are different types under the same
// names in each build of a `.time.cpp` file. The linker must not merge their copies.
#pragma once

#include <sys/time.h>

#include <cstdint>
#include <ctime>

#include "rt/kernel/time.h"
#include "rt/libc/posix/call.h"

namespace bobbin::posix {

static inline kernel::Timespec widen(const timespec& time) { return {time.tv_sec, time.tv_nsec}; }

// Microseconds out of range become nanoseconds out of range, which the kernel refuses.
static inline kernel::Timespec widen(const timeval& time) {
  const bool valid = time.tv_usec >= 0 && time.tv_usec < 1'000'000;
  return {time.tv_sec, valid ? std::int64_t{time.tv_usec} * 1000 : -1};
}

// Returns 0, or fails with EOVERFLOW once a 32-bit time_t has run out.
static inline int narrow(const kernel::Timespec& from, timespec& to) {
  to.tv_nsec = static_cast<long>(from.nanoseconds);
  return store(to.tv_sec, from.seconds) ? 0 : kernel::fail(EOVERFLOW);
}

static inline int narrow(const kernel::Timespec& from, timeval& to) {
  to.tv_usec = static_cast<suseconds_t>(static_cast<std::uint32_t>(from.nanoseconds) / 1000);
  return store(to.tv_sec, from.seconds) ? 0 : kernel::fail(EOVERFLOW);
}

// Copies an optional timeout into `room`, where the kernel may overwrite it with the time left.
static inline kernel::Timespec* widen_timeout(const timespec* timeout, kernel::Timespec& room) {
  if (timeout == nullptr) return nullptr;
  room = widen(*timeout);
  return &room;
}

// Interval timers and resource usage have no 64-bit calls: theirs are spans, and a word is enough.
struct WordTime {
  long seconds;
  long microseconds;
};

static inline timeval to_timeval(const WordTime& time) { return {time.seconds, time.microseconds}; }

}  // namespace bobbin::posix
