// An *arena* is a heap with its own lock. Threads allocate from different arenas, so that they
// neither wait for each other nor share cache lines. A block always returns to the arena that it
// came from, whoever frees it.
//
// Only fork holds two arenas' locks at once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "rt/base/services.h"
#include "rt/heap/chunks.h"
#include "rt/heap/slabs.h"
#include "rt/kernel/lock.h"

namespace bobbin::heap {

class alignas(64) Arena {
 public:
  static constexpr std::size_t kCount = kWideAddresses ? 32 : 8;

  static Arena& of(void* block);
  std::uint8_t number() const;

  // The calling thread's arena: at its first call, the one with the fewest threads.
  static Arena& mine() { return mine_ ? *mine_ : assign(); }
  static void leave_mine();

  // Those that have ever had a thread.
  static std::span<Arena> all();

  void lock() {
    if (!lock_.try_lock()) wait();
  }
  void unlock() { lock_.unlock(); }

 private:
  friend void after_fork(ForkSide side);

  static Arena& assign();
  void wait();

  static inline constinit thread_local Arena* mine_ = nullptr;

  kernel::Lock lock_;

 public:
  Chunks chunks;
  Slabs slabs;
};

inline constinit Arena arenas[Arena::kCount];

inline Arena& Arena::of(void* block) { return arenas[header_of(block).arena % kCount]; }
inline std::uint8_t Arena::number() const { return static_cast<std::uint8_t>(this - arenas); }

}  // namespace bobbin::heap
