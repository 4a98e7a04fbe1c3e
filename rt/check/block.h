// The record before each heap block. The shadow marks where one starts, so none is ever guessed.
#pragma once

#include <atomic>

#include "rt/check/heap.h"

namespace bobbin::check {

// The values of MSVC's debug heap, which many programmers know by sight.
inline constexpr unsigned char kFreshByte = 0xcd;
inline constexpr unsigned char kFenceByte = 0xfd;
inline constexpr unsigned char kFreedByte = 0xdd;

struct alignas(16) Block {
  static constexpr std::size_t kFence = 16;

  // The block whose bytes begin at `pointer`, or null.
  static Block* starting_at(Word pointer) {
    const Word start = pointer - sizeof(Block);
    const bool found = pointer % alignof(Block) == 0 && state_at(start) == State::kBlockHeader;
    return found ? reinterpret_cast<Block*>(start) : nullptr;
  }

  // The block that holds `address` among its bytes or fences, or null. This searches.
  static Block* around(Word address);

  Word bytes() const { return address(this + 1); }
  // A larger block has a longer last fence, since indices into it miss by more.
  static std::size_t extent(std::size_t size) {
    return align_up(size + kFence + (size < 8 * kKiB ? size / 8 : kKiB), kFence);
  }
  Word end() const { return bytes() + extent(form.size); }

  Form form;
  void* memory;  // from the real heap
  Block* next;   // in the quarantine
  Event made;
  Event freed;
  std::atomic<std::uint32_t> is_freed;
  alignas(kFence) unsigned char fence[kFence];
};

// These print a report, and do not return.
void report_bad_release(Word pointer, Form form, Event event);
void report_damaged_fence(const Block& block, Event event);

// `delete[]` of a block from plain `new` first reads a count before it, exactly as an index of -1
// would. Such a read is only suspected; the thread's next step shows which fault it was.
void report_suspected_read();
bool has_suspected_read();
bool is_suspected_read(Word address);

}  // namespace bobbin::check
