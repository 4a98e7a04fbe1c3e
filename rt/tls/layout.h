// Where the TLS blocks of a starting program go.
//
// Every executable or library with thread-local variables has one PT_TLS segment, and every thread
// needs its own copy of it: a *block*. Blocks are found by their distance from the thread pointer
// (TP), which is the same in all threads. They pile up on one side of it, the executable's first:
//
//   variant I                       TP | gap | executable | library | library ...
//   variant II   ... library | library | executable | TP
//
// The static linker has already written the executable's distance into every local-exec access, so
// that one is not ours to choose. The rule that gives it: variables were aligned by their link-time
// addresses, so a block takes the nearest free address that is congruent to its `vaddr`, not to
// zero, modulo its alignment. The same rule serves for the libraries.
//
// The ABI is an argument, not a macro, so one host build checks every target.
#pragma once

#include <cstddef>
#include <cstdint>

#include "arch/target.h"

namespace bobbin::tls {

// The shape of a PT_TLS segment.
struct Segment {
  std::uintptr_t vaddr = 0;
  std::size_t size = 0;
  std::size_t align = 1;  // a power of two

  // The first position at or after `from` where a block may start.
  constexpr std::uintptr_t first_start(std::uintptr_t from) const {
    return from + ((vaddr - from) & (align - 1));
  }
};

// Places blocks one after another. Distances count from the *anchor*, `TP - tp_bias`, which the
// caller must align to `align()`.
class StaticLayout {
 public:
  constexpr explicit StaticLayout(arch::TlsAbi abi) : abi_(abi), above_(abi.gap) {}

  // Returns the offset of the new block from TP.
  constexpr std::ptrdiff_t place(Segment segment) {
    if (segment.align > align_) align_ = segment.align;
    if (abi_.variant == arch::Variant::kBelowTp) {
      below_ += segment.size;
      below_ += -(segment.vaddr + below_) & (segment.align - 1);
      return -static_cast<std::ptrdiff_t>(below_) - abi_.tp_bias;
    }
    const std::size_t start = segment.first_start(above_);
    above_ = start + segment.size;
    return static_cast<std::ptrdiff_t>(start) - abi_.tp_bias;
  }

  // The bytes in use on each side of the anchor.
  constexpr std::size_t below() const { return below_; }
  constexpr std::size_t above() const { return above_; }
  constexpr std::size_t align() const { return align_; }

 private:
  arch::TlsAbi abi_;
  std::size_t below_ = 0;
  std::size_t above_;
  std::size_t align_ = 1;
};

// Expected values are measurements of glibc on x86_64, aarch64 and ppc64le.
static_assert(StaticLayout({arch::Variant::kBelowTp}).place({40, 224, 256}) == -472);
static_assert(StaticLayout({arch::Variant::kAboveTp, 16}).place({0, 20, 64}) == 64);
static_assert(StaticLayout({arch::Variant::kAboveTp, 0, 0x7000}).place({0, 20, 8}) == -0x7000);

}  // namespace bobbin::tls
