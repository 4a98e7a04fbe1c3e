#include "rt/check/shadow.h"

#include <sys/mman.h>

#include "rt/kernel/fatal.h"
#include "rt/kernel/locks.h"
#include "rt/kernel/memory.h"

namespace bobbin::check {
namespace {

constexpr std::size_t kPieceSize = std::size_t{1} << kPieceBits;

// Calls `visit(start, size)` for each part of a range that lies within one piece.
void for_each_part(Word start, std::size_t size, auto visit) {
  while (size != 0) {
    const std::size_t room = kPieceSize - start % kPieceSize;
    const std::size_t part = size < room ? size : room;
    visit(start, part);
    start += part;
    size -= part;
  }
}

std::size_t granules(Word start, std::size_t size) {
  return (start % kGranule + size + kGranule - 1) / kGranule;
}

[[gnu::noinline]] void map_piece(Word address) {
  const kernel::Locked locked(kernel::locks.shadow);
  if (is_covered(address)) return;
  State* wanted = shadow_of(align_down(address, kPieceSize));
  const kernel::Result result =
      kernel::mmap(wanted, kPieceSize / kGranule, PROT_READ | PROT_WRITE,
                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE);
  if (result.value() != kernel::Call::to_word(wanted)) {
    kernel::fatal("cannot map shadow memory: its addresses are taken, or a limit is too low");
  }
  kernel::call(__NR_madvise, wanted, kPieceSize / kGranule, MADV_NOHUGEPAGE);
  __atomic_store_n(&has_shadow[(address >> kPieceBits) % kPieces], 1, __ATOMIC_RELEASE);
}

}  // namespace

constinit std::uint8_t has_shadow[kPieces];

void cover(Word start, std::size_t size) {
  for_each_part(start, size, [](Word part, std::size_t /*size*/) {
    if (!is_covered(part)) map_piece(part);
  });
}

void mark(Word start, std::size_t size, State state) {
  cover(start, size);
  __builtin_memset(shadow_of(start), static_cast<int>(state), granules(start, size));
}

void unmark(Word start, std::size_t size) {
  for_each_part(start, size, [](Word part, std::size_t part_size) {
    if (!is_covered(part)) return;
    kernel::wipe(reinterpret_cast<std::byte*>(shadow_of(part)), granules(part, part_size));
  });
}

}  // namespace bobbin::check
