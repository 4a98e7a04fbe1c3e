// A model of glibc's static TLS area, as of version 2.36.
//
// At start-up glibc follows the rule of rt/tls/layout.h, with one addition: it remembers the
// largest hole that alignment has left, and puts later blocks there while they fit. Beyond the last
// block it leaves a *surplus*, 1664 bytes by default, which can never grow, since every thread's
// stack begins right after it.
//
// dlopen takes from the surplus, in order and without looking for holes. Initial-exec code must
// have its block there. Descriptors are merely faster that way, and may use up an *optional* share.
#pragma once

#include <cstdint>

#include "rt/tls/layout.h"
#include "toolchain/driver/target.h"

namespace bobbin::toolchain::inspect {

// The two settings of GLIBC_TUNABLES that size the surplus.
struct Tunables {
  static Tunables of_environment();

  std::uint64_t namespaces = 4;  // glibc.rtld.nns
  std::uint64_t optional = 512;  // glibc.rtld.optional_static_tls
};

class GlibcArea {
 public:
  GlibcArea(const Target& target, Tunables tunables);

  // Places a block of the starting program, and returns its offset from the thread pointer.
  std::ptrdiff_t place(tls::Segment block);

  // Call this once all of those are placed. The rest is for dlopen.
  void add_surplus();

  // The bytes that the block would take now, padding included.
  std::uint64_t cost(tls::Segment block) const;
  bool can_align(tls::Segment block) const { return block.align <= alignment_; }
  bool take(tls::Segment block, bool is_optional);
  // After a refusal: the room comes back, but the optional share stays spent.
  void give_back(std::uint64_t bytes) { used_ -= bytes; }

  std::uint64_t spare() const { return size_ - used_; }
  std::uint64_t alignment() const { return alignment_; }

 private:
  // Distances count away from the thread pointer, so that both variants grow upwards.
  // Returns where a block ends if it takes the first place at or past `from`.
  std::uint64_t end_of(tls::Segment block, std::uint64_t from) const;
  bool below() const { return abi_.variant == arch::Variant::kBelowTp; }

  arch::TlsAbi abi_;
  Tunables tunables_;  // `optional` counts down
  std::uint64_t tcb_alignment_;
  std::uint64_t alignment_;
  std::uint64_t used_;
  std::uint64_t size_ = 0;
  std::uint64_t hole_start_ = 0;
  std::uint64_t hole_end_ = 0;
};

}  // namespace bobbin::toolchain::inspect
