// The sorted table exists twice. The writer sends readers to one copy while it changes the other,
// then swaps. A reader that sees the sequence number change tries again, but never waits: the
// writer may be the very thread that its signal handler has interrupted.
#include "loader/address_map.h"

#include <atomic>

#include "rt/base/export.h"

namespace bobbin::loader {
namespace {

constexpr auto kRelaxed = std::memory_order_relaxed;

struct Range {
  std::atomic<Word> start;
  std::atomic<Word> end;
  std::atomic<Library*> library;

  void set(Word new_start, Word new_end, Library* new_library) {
    start.store(new_start, kRelaxed);
    end.store(new_end, kRelaxed);
    library.store(new_library, kRelaxed);
  }
  void copy(const Range& other) {
    set(other.start.load(kRelaxed), other.end.load(kRelaxed), other.library.load(kRelaxed));
  }
};

constinit std::atomic<std::size_t> sequence;  // its lowest bit names the copy to read
constinit std::atomic<std::size_t> counts[2];
// Highest address first: the kernel maps each library below the last, so it goes at the end.
BOBBIN_SPARSE constinit Range ranges[kMaxLibraries][2];

// The first range that starts at or below the address.
std::size_t position(std::size_t copy, Word address) {
  std::size_t low = 0;
  std::size_t high = counts[copy].load(kRelaxed);
  while (low < high) {
    const std::size_t middle = (low + high) / 2;
    if (ranges[middle][copy].start.load(kRelaxed) > address) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

void change_both(auto change) {
  for (std::size_t copy = 0; copy < 2; ++copy) {
    sequence.store(sequence.load(kRelaxed) + 1, std::memory_order_release);
    // Pairs with the reader's fence: whoever sees a change below also sees the new number.
    std::atomic_thread_fence(std::memory_order_release);
    counts[copy].store(change(copy, counts[copy].load(kRelaxed)), kRelaxed);
  }
}

}  // namespace

void add_addresses(Library& library) {
  const elf::Extent extent = library.image.extent();
  const Word start = library.image.bias + extent.start;
  change_both([&](std::size_t copy, std::size_t count) {
    const std::size_t at = position(copy, start);
    for (std::size_t i = count; i > at; --i) ranges[i][copy].copy(ranges[i - 1][copy]);
    ranges[at][copy].set(start, library.image.bias + extent.end, &library);
    return count + 1;
  });
}

void remove_addresses(const Library& library) {
  const Word start = library.image.bias + library.image.extent().start;
  change_both([&](std::size_t copy, std::size_t count) {
    for (std::size_t i = position(copy, start) + 1; i < count; ++i) {
      ranges[i - 1][copy].copy(ranges[i][copy]);
    }
    return count - 1;
  });
}

Library* library_at(const void* pointer) {
  for (;;) {
    const std::size_t seen = sequence.load(std::memory_order_acquire);
    const std::size_t copy = seen % 2;
    const std::size_t at = position(copy, address(pointer));
    const bool inside =
        at < counts[copy].load(kRelaxed) && address(pointer) < ranges[at][copy].end.load(kRelaxed);
    Library* library = inside ? ranges[at][copy].library.load(kRelaxed) : nullptr;
    std::atomic_thread_fence(std::memory_order_acquire);
    if (sequence.load(kRelaxed) == seen) return library;
  }
}

}  // namespace bobbin::loader
