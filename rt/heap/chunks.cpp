#include "rt/heap/chunks.h"

#include <algorithm>
#include <utility>

#include "rt/kernel/memory.h"
#include "rt/kernel/time.h"

namespace bobbin::heap {
namespace {

constexpr std::size_t kPad = kAlignment - kHeaderSize;
constexpr std::size_t kSmallestRegion = 256 * kKiB;
constexpr std::size_t kLargestParked = 256 * kKiB;
constexpr std::size_t kRoomToGrow = 4;  // times the request

std::uint32_t narrow(std::size_t size) { return static_cast<std::uint32_t>(size); }

std::size_t chunk_extent(std::size_t size) { return std::max(kSmallestChunk, extent_for(size)); }

// An aligned block may have to leave a whole chunk in front of it.
std::size_t extent_to_find(const Request& request) {
  const bool aligned = request.alignment > kAlignment;
  return chunk_extent(request.size) + (aligned ? request.alignment + kSmallestChunk : 0);
}

bool is_spare(const Chunk& chunk) { return chunk.resident >= 4 * kernel::page_size; }

// Ends `chunk` after `extent` bytes and returns the rest, unless that is too small to be a chunk.
Chunk* split(Chunk& chunk, std::size_t extent) {
  if (chunk.extent() < extent + kSmallestChunk) return nullptr;
  auto* rest = reinterpret_cast<Chunk*>(chunk.start() + extent);
  rest->header = {narrow(chunk.extent() - extent),
                  Tag::kChunk,
                  chunk.header.arena,
                  {.first = false, .last = chunk.header.place.last, .follows_free = false}};
  chunk.header.length = narrow(extent);
  chunk.header.place.last = false;
  return rest;
}

void join(Chunk& chunk, const Chunk& next) {
  chunk.header.length += next.header.length;
  chunk.header.place.last = next.header.place.last;
}

}  // namespace

std::uint32_t Chunks::Clock::now() {
  kernel::Timespec time = {};
  kernel::call(arch::kClockGettime, kernel::kMonotonicClock, &time);
  return static_cast<std::uint32_t>(time.seconds) * 1000 +
         static_cast<std::uint32_t>(time.nanoseconds) / 1'000'000;
}

inline void Chunks::add_free(Chunk& chunk, std::size_t resident, std::size_t untouched) {
  chunk.header.tag = Tag::kFreed;
  chunk.resident = narrow(resident);
  chunk.untouched = narrow(std::min(untouched, chunk.extent() - sizeof(Chunk)));
  if (Chunk* next = chunk.next()) {
    Chunk::footer_before(chunk.end()) = chunk.header.length;
    next->header.place.follows_free = true;
  }
  if (is_spare(chunk)) spare_ += resident;
  if (newest_) file_newest();
  newest_ = &chunk;
}

void Chunks::file_newest() {
  if (!newest_) return;
  bins_.add(*newest_);
  if (is_spare(*newest_)) spare_chunks_.push_back(*newest_);
  newest_ = nullptr;
}

inline Chunk* Chunks::find(std::size_t extent) const {
  Chunk* filed = bins_.find(extent);
  if (!newest_ || newest_->extent() < extent) return filed;
  return filed && filed->extent() < newest_->extent() ? filed : newest_;
}

inline void Chunks::remove_free(Chunk& chunk) {
  if (is_spare(chunk)) spare_ -= chunk.resident;
  if (&chunk == newest_) {
    newest_ = nullptr;
    return;
  }
  bins_.remove(chunk);
  if (is_spare(chunk)) spare_chunks_.remove(chunk);
}

// Puts the first `extent` bytes of a free chunk to use.
inline void Chunks::take(Chunk& chunk, std::size_t extent) {
  remove_free(chunk);
  Chunk* rest = split(chunk, extent);
  const std::size_t resident = std::min<std::size_t>(chunk.resident, chunk.extent());
  if (rest) {
    add_free(*rest, chunk.resident - resident, chunk.untouched);
  } else if (Chunk* next = chunk.next()) {
    next->header.place.follows_free = false;
  }
  chunk.header.tag = Tag::kChunk;
  used_ += chunk.extent();
  retention_.note_allocation(spare_, chunk.extent() - resident);
}

inline void Chunks::merge_parked() {
  if (parked_) merge(std::exchange(parked_, nullptr));
}

void Chunks::shrink(Chunk& chunk, std::size_t extent) {
  if (Chunk* rest = split(chunk, extent)) merge(rest);
}

Chunk& Chunks::align(Chunk& chunk, std::size_t alignment) {
  if (address(chunk.block()) % alignment == 0) return chunk;
  const std::byte* block = align_up(chunk.block() + kSmallestChunk, alignment);
  Chunk* aligned = split(chunk, static_cast<std::size_t>(block - chunk.block()));
  merge(&chunk);
  return *aligned;
}

Allocation Chunks::allocate(const Request& request) {
  const std::size_t extent = extent_to_find(request);
  if (parked_ && parked_->extent() == extent && request.growth == 1 &&
      request.alignment == kAlignment) {
    parked_->header.tag = Tag::kChunk;
    return {std::exchange(parked_, nullptr)->block(), request.size};
  }
  merge_parked();
  Chunk* chunk = nullptr;
  for (std::size_t times = request.growth; !chunk && times != 0; times /= 2) {
    chunk = find(std::min(times * extent, kLargestRegion));
  }
  if (!chunk) return {};
  const std::size_t stale = chunk->extent() - kHeaderSize - chunk->untouched;
  take(*chunk, extent);
  if (request.alignment > kAlignment) {
    chunk = &align(*chunk, request.alignment);
    shrink(*chunk, chunk_extent(request.size));
  }
  return {chunk->block(), stale};
}

bool Chunks::grow(const Request& request, std::uint8_t arena) {
  const std::size_t extent = extent_to_find(request);
  const auto region_for = [](std::size_t room) {
    return std::min(kLargestRegion, align_up(room + 2 * kPad, kernel::page_size));
  };

  // What is free has proved too small. If there is much of it, trade it in rather than raise the
  // peak.
  if (spare_ > used_ / 2) give_back_oldest(extent);

  // Regions grow with the heap. Each holds a whole number of requests like this one: several, if
  // the heap is that large, since gaps merge only within a region.
  const std::size_t several = std::min(16 * extent, 4 * std::min(mapped_, kLargestRegion));
  const std::size_t usual = std::max({kSmallestRegion, mapped_ / 8, several}) / extent * extent;
  std::size_t size =
      region_for(std::max(usual, request.growth > 1 ? kRoomToGrow * extent : extent));
  std::byte* region = kernel::map(size);
  if (!region) {
    size = region_for(extent);
    region = kernel::map(size);
    if (!region) return false;
  }
  mapped_ += size;
  auto& chunk = *reinterpret_cast<Chunk*>(region + kPad);
  chunk.header = {narrow(size - 2 * kPad),
                  Tag::kFreed,
                  arena,
                  {.first = true, .last = true, .follows_free = false}};
  add_free(chunk, 0, size);
  return true;
}

void Chunks::release(void* block) {
  merge_parked();
  Chunk& chunk = Chunk::of(block);
  if (chunk.extent() > kLargestParked) return merge(&chunk);
  chunk.header.tag = Tag::kParked;
  parked_ = &chunk;
}

void Chunks::merge(Chunk* chunk) {
  chunk->header.tag = Tag::kFreed;  // outlives a merge, to catch a second free
  used_ -= chunk->extent();
  std::size_t resident = chunk->extent();
  std::size_t untouched = 0;
  if (Chunk* next = chunk->next(); next && next->header.tag == Tag::kFreed) {
    remove_free(*next);
    resident += next->resident;
    untouched = next->untouched;
    join(*chunk, *next);
  }
  if (chunk->header.place.follows_free) {
    auto* previous =
        reinterpret_cast<Chunk*>(chunk->start() - Chunk::footer_before(chunk->start()));
    remove_free(*previous);
    resident += previous->resident;
    join(*previous, *chunk);
    chunk = previous;
  }
  add_free(*chunk, resident, untouched);
  if (const std::size_t surplus = retention_.surplus(spare_, used_)) give_back_oldest(surplus);
}

bool Chunks::resize(void* block, std::size_t size) {
  merge_parked();
  Chunk& chunk = Chunk::of(block);
  const std::size_t extent = chunk_extent(size);
  if (extent <= chunk.extent()) {
    shrink(chunk, extent);
    return true;
  }
  Chunk* next = chunk.next();
  const std::size_t missing = extent - chunk.extent();
  if (!next || next->header.tag != Tag::kFreed || next->extent() < missing) return false;
  // A little extra spares the next few calls the lock.
  take(*next, std::max(missing, 4 * kSmallestChunk));
  next->header.tag = Tag::kFreed;
  join(chunk, *next);
  return true;
}

void Chunks::give_back_oldest(std::size_t size) {
  const std::size_t before = spare_;
  file_newest();
  while (spare_ != 0 && before - spare_ < size) give_back(*spare_chunks_.first());
  if (spare_ != before) retention_.note_given_back(before - spare_);
}

// Returns whether the chunk held any whole pages.
bool Chunks::give_back(Chunk& chunk) {
  remove_free(chunk);
  if (chunk.header.place.first && chunk.header.place.last) {
    mapped_ -= chunk.extent() + 2 * kPad;
    kernel::unmap(chunk.start() - kPad, chunk.extent() + 2 * kPad);
    return true;
  }
  std::byte* from = align_up(chunk.start() + kSmallestChunk, kernel::page_size);
  std::byte* to = chunk.header.place.last
                      ? chunk.end() + kPad
                      : align_down(chunk.end() - sizeof(std::uint32_t), kernel::page_size);
  if (from < to) kernel::discard(from, static_cast<std::size_t>(to - from));
  add_free(chunk, 0, chunk.untouched);
  return from < to;
}

bool Chunks::trim() {
  bool any = false;
  merge_parked();
  file_newest();
  bins_.for_each_from(kernel::page_size / 2, [&](Chunk& chunk) {
    if (!chunk.header.place.last || chunk.header.place.first) {
      any |= give_back(chunk);
      return;
    }
    // The region's free tail can go altogether.
    std::byte* new_end = align_up(chunk.start() + kSmallestChunk + kPad, kernel::page_size);
    const auto tail = static_cast<std::size_t>(chunk.end() + kPad - new_end);
    if (tail == 0) return;
    remove_free(chunk);
    kernel::unmap(new_end, tail);
    mapped_ -= tail;
    chunk.header.length -= narrow(tail);
    add_free(chunk, 0, 0);
    any = true;
  });
  return any;
}

}  // namespace bobbin::heap
