// How much TLS a process can have. The `bobbin` command reads these too.
#pragma once

#include <cstddef>

#include "rt/base/align.h"

namespace bobbin::tls {

// Modules with TLS that can be loaded at once. Id 0 means none.
inline constexpr std::size_t kMaxModules = 4095;

// The size, and the alignment, of one module's block.
inline constexpr std::size_t kMaxBlockSize = 1024 * kMiB;

// In a dynamic program every seam (see area.h) is aligned to this, so a block in the reserve can
// be.
inline constexpr std::size_t kSeamAlignment = 64 * kKiB;

struct Quotas {
  std::size_t initial_exec;      // for all blocks that must be at a fixed offset from TP
  std::size_t ordinary;          // for all others, which merely profit from it
  std::size_t largest_ordinary;  // a larger block would crowd out many small ones
};

constexpr Quotas quotas_for(int address_bits) {
  if (address_bits == 64) return {8 * kMiB, 4 * kMiB, 256 * kKiB};
  return {512 * kKiB, 128 * kKiB, 16 * kKiB};
}

}  // namespace bobbin::tls
