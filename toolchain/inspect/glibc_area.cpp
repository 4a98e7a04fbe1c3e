#include "toolchain/inspect/glibc_area.h"

#include <algorithm>
#include <cstdlib>

#include "arch/inspection.h"
#include "rt/base/align.h"

namespace bobbin::toolchain::inspect {

Tunables Tunables::of_environment() {
  constexpr std::uint64_t kMostNamespaces = 16;
  Tunables tunables;
  for (const std::string& setting : split(environment("GLIBC_TUNABLES"), ":")) {
    const Strings parts = split(setting, "=");
    if (parts.size() != 2) continue;
    const std::uint64_t value = std::strtoull(parts[1].c_str(), nullptr, 0);
    if (parts[0] == "glibc.rtld.optional_static_tls") tunables.optional = value;
    if (parts[0] == "glibc.rtld.nns" && value >= 1 && value <= kMostNamespaces) {
      tunables.namespaces = value;
    }
  }
  return tunables;
}

GlibcArea::GlibcArea(const Target& target, Tunables tunables)
    : abi_(target.tls),
      tunables_(tunables),
      tcb_alignment_(arch::glibc_tcb_alignment(target)),
      alignment_(tcb_alignment_),
      used_(abi_.gap) {}

std::uint64_t GlibcArea::end_of(tls::Segment block, std::uint64_t from) const {
  // Seen from above, a block is its own mirror image.
  if (below()) block.vaddr = -(block.vaddr + block.size);
  return block.first_start(from) + block.size;
}

std::ptrdiff_t GlibcArea::place(tls::Segment block) {
  alignment_ = std::max(alignment_, block.align);
  std::uint64_t end = end_of(block, hole_start_);
  if (end <= hole_end_) {
    hole_start_ = end;
  } else {
    end = end_of(block, used_);
    if (end - block.size - used_ > hole_end_ - hole_start_) {
      hole_start_ = used_;
      hole_end_ = end - block.size;
    }
    used_ = end;
  }
  return static_cast<std::ptrdiff_t>(below() ? -end : end - block.size) - abi_.tp_bias;
}

void GlibcArea::add_surplus() {
  // 144 bytes for the C library of each dlmopen namespace, and as many for its other libraries.
  constexpr std::uint64_t kPerNamespace = 2 * 144;
  const std::uint64_t surplus = tunables_.namespaces * kPerNamespace + tunables_.optional;
  size_ = align_up(used_ + surplus, below() ? alignment_ : tcb_alignment_);
}

std::uint64_t GlibcArea::cost(tls::Segment block) const { return end_of(block, used_) - used_; }

bool GlibcArea::take(tls::Segment block, bool is_optional) {
  const std::uint64_t bytes = cost(block);
  if (!can_align(block) || bytes > spare() || (is_optional && bytes > tunables_.optional)) {
    return false;
  }
  if (is_optional) tunables_.optional -= bytes;
  used_ += bytes;
  return true;
}

}  // namespace bobbin::toolchain::inspect
