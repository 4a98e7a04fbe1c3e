#include "rt/heap/mapped.h"

#include <linux/mman.h>

#include <algorithm>

#include "rt/kernel/memory.h"

namespace bobbin::heap::mapped {
namespace {

constexpr auto kRelaxed = std::memory_order_relaxed;

std::size_t& mapping_size(void* block) {
  return reinterpret_cast<std::size_t*>(&header_of(block))[-1];
}

std::byte* mapping_start(void* block) {
  return static_cast<std::byte*>(block) - header_of(block).length;
}

std::size_t whole_pages(std::size_t size) { return align_up(size, kernel::page_size); }

void unmap_between(std::byte* start, std::byte* end) {
  if (start < end) kernel::unmap(start, static_cast<std::size_t>(end - start));
}

}  // namespace

void* allocate(const Request& request) {
  const std::size_t size = whole_pages(request.alignment + request.size);
  std::byte* mapping = kernel::map(size);
  if (!mapping) return nullptr;
  std::byte* block = align_up(mapping + kAlignment, request.alignment);

  // Only an alignment beyond the page size leaves whole pages over.
  std::byte* start = align_down(block - kAlignment, kernel::page_size);
  std::byte* end = align_up(block + request.size, kernel::page_size);
  unmap_between(mapping, start);
  unmap_between(end, mapping + size);

  header_of(block) = {static_cast<std::uint32_t>(block - start), Tag::kMapped, 0, {}};
  mapping_size(block) = static_cast<std::size_t>(end - start);
  total_blocks.fetch_add(1, kRelaxed);
  total_bytes.fetch_add(mapping_size(block), kRelaxed);
  return block;
}

void release(void* block) {
  const std::size_t size = mapping_size(block);
  if (size > threshold.load(kRelaxed) && size <= kLargestChunk && !threshold_fixed.load(kRelaxed)) {
    threshold.store(size, kRelaxed);
  }
  total_blocks.fetch_sub(1, kRelaxed);
  total_bytes.fetch_sub(size, kRelaxed);
  kernel::unmap(mapping_start(block), size);
}

std::size_t usable_size(void* block) { return mapping_size(block) - header_of(block).length; }

void* resize(void* block, std::size_t size) {
  const std::size_t offset = header_of(block).length;
  const std::size_t old_size = mapping_size(block);
  const std::size_t needed = whole_pages(offset + size);

  // Some slack, which costs only address space, turns many small steps into few system calls.
  const auto with_slack = [](std::size_t bytes) { return bytes + whole_pages(bytes / 8); };
  if (needed <= old_size && old_size <= with_slack(needed)) return block;
  const std::size_t generous = needed > old_size ? std::max(needed, with_slack(old_size)) : needed;

  for (const std::size_t new_size : {generous, needed}) {
    const kernel::Result moved =
        kernel::call(__NR_mremap, mapping_start(block), old_size, new_size, MREMAP_MAYMOVE);
    if (!moved.ok()) continue;
    block = reinterpret_cast<std::byte*>(moved.value()) + offset;
    mapping_size(block) = new_size;
    total_bytes.fetch_add(new_size - old_size, kRelaxed);
    return block;
  }
  return nullptr;
}

}  // namespace bobbin::heap::mapped
