// The dynamic section: a list of tags that says where an image's other tables are.
#pragma once

#include "rt/elf/image.h"

namespace bobbin::elf {

class Dynamic {
 public:
  Dynamic() = default;

  // Empty if the image has none, or if it lies outside the file.
  explicit Dynamic(const Image& image) {
    const Segment* segment = image.find(PT_DYNAMIC);
    if (!segment) return;
    const std::span<const DynamicEntry> rest = image.from<DynamicEntry>(segment->p_vaddr);
    std::size_t count = 0;
    while (count < rest.size() && rest[count].d_tag != DT_NULL) ++count;
    entries_ = rest.first(count);
  }

  std::span<const DynamicEntry> entries() const { return entries_; }

  const DynamicEntry* find(long tag) const {
    for (const DynamicEntry& entry : entries_) {
      if (entry.d_tag == tag) return &entry;
    }
    return nullptr;
  }

  // Zero if the tag is absent.
  Word operator[](long tag) const {
    const DynamicEntry* entry = find(tag);
    return entry ? entry->d_un.d_val : 0;
  }

 private:
  std::span<const DynamicEntry> entries_;
};

}  // namespace bobbin::elf
