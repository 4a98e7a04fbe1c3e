// The log that the tracer writes and `bobbin trace` reads.
//
// It is a file in memory that both map, so what was written before a crash is never lost. It is an
// array of records, in the target's byte order. The first place holds the header instead.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace bobbin::tracer {

// The environment variable that names the log.
inline constexpr char kLogVariable[] = "BOBBIN_TRACE_LOG";

// The place of a record in the log. Later records use it to refer to this one.
using Index = std::uint32_t;
inline constexpr Index kCapacity = 1 << 24;

// Each with its values. A caller is a return address.
enum class Type : std::uint32_t {
  kNothing,  // never completed, or withdrawn
  kText,     // the next bytes of the name that the thread's next record needs

  kCreate,      // function, argument, caller
  kStart,       // index of kCreate or kFork (0: the main thread), pthread_t
  kReturn,      //
  kThreadExit,  // caller
  kCancel,      // pthread_t, the log's length before the call, caller
  kJoin,        // likewise
  kFork,        // caller
  kExit,        // status, whether it is quick_exit, caller

  kRegisterLocal,   // destructor, object, caller, an address in its module, offset in the block
  kRegisterStatic,  // destructor, object, caller
  kDestroy,         // index of either

  kKeyCreate,   // key, where it is stored, destructor, caller
  kKeyDelete,   // key, caller
  kKeySet,      // key, value, caller
  kKeyDestroy,  // destructor, value, whether its library is gone

  kPresent,     // (name) load bias, start, end, size of the TLS block, its offset from TP
  kLoad,        // likewise, for a library that came after start-up
  kLoadFailed,  // (name) caller
  kClose,       // start, caller
  kFinalise,    // an address in the module
  kUnload,      // start

  kNew,     // address, size, whether it is an array, caller
  kDelete,  // address, size or 0, whether it is an array, caller, a Cookie
};

// In place of an offset from TP: each thread allocates the block at first use.
inline constexpr std::uint64_t kNoOffset = std::uint64_t{1} << 63;

// An array cookie as one value.
inline constexpr int kCookieCountShift = 16;  // the element count lies above the cookie's size

using Values = std::array<std::uint64_t, 5>;

struct Record {
  Type type;      // stored last
  Index process;  // the kFork that made it, or 0
  std::uint64_t thread_pointer;
  std::uint64_t nanoseconds;
  Values values;
};
static_assert(sizeof(Record) == 64);

struct Header {
  Index length;        // places taken, the header's included; 0 if the tracer never started
  std::uint32_t lost;  // events that could not be recorded
  // Set by the command, for a runtime that forgets the key destructors of an unloaded library.
  std::uint32_t drops_stale_destructors;
};

}  // namespace bobbin::tracer
