// A library's segments keep their distances, so one mapping first claims the whole range. It is
// that of the first segment, run on to the end, so any other that is not writable needs at most a
// new protection. The data is mapped over it.
//
// Mapping over something costs the kernel more than mapping beside it. So where the room is likely
// to be free, a first try leaves the last segment out of the claim.
//
// This uses no variable, since the stub of near.h, which has none, maps the runtime with it.
#pragma once

#include <sys/mman.h>

#include "loader/file.h"
#include "rt/kernel/memory.h"

namespace bobbin::loader {

inline int protection_of(const elf::Segment& segment) {
  return (segment.p_flags & PF_R ? PROT_READ : 0) | (segment.p_flags & PF_W ? PROT_WRITE : 0) |
         (segment.p_flags & PF_X ? PROT_EXEC : 0);
}

// The image's segments must have passed `check_segments`.
class Mapper {
 public:
  Mapper(elf::Image& image, const ElfFile& file, std::size_t page_size)
      : image_(image), file_(file), first_(*image.find(PT_LOAD)), page_(page_size) {}

  // Sets the image's bias. If `below` is not 0, the range ends just there if that room is free.
  bool map(Word below) {
    const bool fixed = file_.start.header.e_type == ET_EXEC;
    const Word start = align_down(first_.p_vaddr, page_);
    const std::size_t alignment = fixed ? page_ : largest_alignment();
    size_ = align_up(image_.extent().end, page_) - start + alignment - page_;
    from_file_ = alignment == page_ && first_.p_filesz != 0 && !(first_.p_flags & PF_W);

    const Word at = fixed ? start : hint(below);
    const bool side_by_side = at != 0 && !fixed && from_file_ && last_start() != start;
    return (side_by_side && claim_and_map(at, last_start() - start, MAP_FIXED_NOREPLACE, page_)) ||
           claim_and_map(at, size_, fixed ? MAP_FIXED_NOREPLACE : 0, alignment);
  }

  std::size_t size() const { return size_; }
  elf::Extent range() const { return range_; }  // what to unmap
  int error() const { return error_; }

 private:
  // Relocation writes to most pages of a data segment this small, and faults cost more one by one.
  static constexpr std::size_t kPrefaultLimit = 128 * kKiB;

  std::size_t largest_alignment() const {
    std::size_t alignment = page_;
    for (const elf::Segment& segment : image_.segments) {
      if (segment.p_type == PT_LOAD && segment.p_align > alignment) alignment = segment.p_align;
    }
    return alignment;
  }

  Word last_start() const {
    Word start = 0;
    for (const elf::Segment& segment : image_.segments) {
      if (segment.p_type == PT_LOAD) start = align_down(segment.p_vaddr, page_);
    }
    return start;
  }

  // The kernel looks for room to align a large mapping to a huge page, and drops a hint without it.
  Word hint(Word below) const {
    constexpr std::size_t kHugePage = 2 * kMiB;
    if (below < size_ + 2 * kHugePage) return 0;
    return size_ < kHugePage ? below - size_ : align_down(below - size_ - kHugePage, kHugePage);
  }

  bool check(kernel::Result result) {
    error_ = result.error();
    return result.ok();
  }

  bool protect(Word start, Word end, int protection) {
    return check(kernel::call(__NR_mprotect, start, end - start, protection));
  }

  // Maps the file from a segment's first page on, or else zeros.
  kernel::Result map_pages(Word at, Word size, const elf::Segment* from, int protection,
                           int flags) {
    const auto offset = static_cast<std::int64_t>(from ? align_down(from->p_offset, page_) : 0);
    const kernel::Result result = kernel::mmap(reinterpret_cast<void*>(at), size, protection,
                                               MAP_PRIVATE | flags | (from ? 0 : MAP_ANONYMOUS),
                                               from ? file_.descriptor() : -1, offset);
    if (!(flags & MAP_FIXED_NOREPLACE) || !result.ok() || static_cast<Word>(result.value()) == at) {
      return result;
    }
    // To an old kernel or emulator that flag means nothing, and the address is only a hint.
    kernel::unmap(reinterpret_cast<void*>(result.value()), size);
    return kernel::Result::failure(EEXIST);
  }

  // Leaves nothing mapped if it fails.
  bool claim_and_map(Word at, Word size, int flags, std::size_t alignment) {
    const kernel::Result result = from_file_
                                      ? map_pages(at, size, &first_, protection_of(first_), flags)
                                      : map_pages(at, size, nullptr, PROT_NONE, flags);
    if (!check(result)) return false;
    const auto got = static_cast<Word>(result.value());
    range_ = {got, got + size};
    image_.bias = align_up(got - align_down(first_.p_vaddr, page_), alignment);
    if (map_segments()) return true;
    kernel::unmap(reinterpret_cast<void*>(got), range_.end - got);
    range_ = {};
    return false;
  }

  // The pages lie within the range, or else extend it.
  bool place(Word start, Word end, const elf::Segment* from, int protection, int flags = 0) {
    flags |= start < range_.end ? MAP_FIXED : MAP_FIXED_NOREPLACE;
    if (!check(map_pages(start, end - start, from, protection, flags))) return false;
    if (end > range_.end) range_.end = end;
    return true;
  }

  bool map_segments() {
    Word done = range_.start;
    for (const elf::Segment& segment : image_.segments) {
      if (segment.p_type != PT_LOAD) continue;
      const Word start = image_.bias + align_down(segment.p_vaddr, page_);
      if ((done < start && !protect(done, start, PROT_NONE)) || !map_segment(segment)) return false;
      done = image_.bias + align_up(segment.p_vaddr + segment.p_memsz, page_);
    }
    return true;
  }

  bool map_segment(const elf::Segment& segment) {
    const int protection = protection_of(segment);
    const Word first = image_.bias + segment.p_vaddr;
    const Word start = align_down(first, page_);
    const Word data_end = first + segment.p_filesz;
    const Word file_end = segment.p_filesz == 0 ? start : align_up(data_end, page_);
    const Word end = align_up(first + segment.p_memsz, page_);
    // The .bss begins in the page where the file's bytes end, and there we must clear it ourselves.
    const bool clear = segment.p_memsz > segment.p_filesz && data_end < file_end;

    const bool in_place = from_file_ && start < range_.end && !(protection & PROT_WRITE) &&
                          !clear &&
                          segment.p_vaddr - segment.p_offset == first_.p_vaddr - first_.p_offset;
    if (in_place) {
      if (protection != protection_of(first_) && !protect(start, file_end, protection))
        return false;
    } else if (start < file_end) {
      const bool prefault = (protection & PROT_WRITE) && file_end - start <= kPrefaultLimit;
      const int at_first = clear ? PROT_READ | PROT_WRITE : protection;
      if (!place(start, file_end, &segment, at_first, prefault ? MAP_POPULATE : 0)) return false;
      if (clear) __builtin_memset(reinterpret_cast<void*>(data_end), 0, file_end - data_end);
      if (at_first != protection && !protect(start, file_end, protection)) return false;
    }
    return file_end == end || place(file_end, end, nullptr, protection);
  }

  elf::Image& image_;
  const ElfFile& file_;
  const elf::Segment& first_;
  const std::size_t page_;
  std::size_t size_ = 0;
  elf::Extent range_ = {};
  bool from_file_ = false;
  int error_ = 0;
};

}  // namespace bobbin::loader
