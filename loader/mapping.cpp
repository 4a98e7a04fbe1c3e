// A library's segments keep their distances, so one mapping first claims the whole range. It maps
// the file read-only, which leaves the code only to be made executable. The data is mapped over it.
#include "loader/mapping.h"

#include <string.h>
#include <sys/mman.h>

#include "loader/error.h"
#include "loader/headers.h"
#include "rt/kernel/memory.h"

namespace bobbin::loader {
namespace {

using kernel::page_size;

// Relocation writes to most pages of a data segment this small, and faults cost more one by one.
constexpr std::size_t kPrefaultLimit = 128 * kKiB;

void* pointer(Word address) { return reinterpret_cast<void*>(address); }

int protection_of(const elf::Segment& segment) {
  return (segment.p_flags & PF_R ? PROT_READ : 0) | (segment.p_flags & PF_W ? PROT_WRITE : 0) |
         (segment.p_flags & PF_X ? PROT_EXEC : 0);
}

bool read_segments(Library& library, const ElfFile& file) {
  const elf::Header& header = file.start.header;
  if (is_foreign(header)) {
    return fail(library.name(), ": built for another machine (ELF class ", header.e_ident[EI_CLASS],
                ", machine ", header.e_machine, "), not for ", arch::kTarget.name);
  }
  if (const char* problem = check_header(header, file.size())) {
    return fail(library.name(), ": ", problem);
  }
  if (!library.segments.resize(header.e_phnum)) return out_of_memory();
  const std::size_t size = header.e_phnum * sizeof(elf::Segment);
  if (header.e_phoff == sizeof header && size <= sizeof file.start.segments) {
    __builtin_memcpy(library.segments.begin(), file.start.segments, size);
  } else if (file.read(library.segments.begin(), size, header.e_phoff) != size) {
    return fail(library.name(), ": cannot read file data");
  }
  library.image.segments = library.segments;
  const char* problem = check_segments(library.segments, file.size(), page_size);
  return !problem || fail(library.name(), ": ", problem);
}

std::size_t alignment_of(const elf::Image& image) {
  std::size_t alignment = page_size;
  for (const elf::Segment& segment : image.segments) {
    if (segment.p_type == PT_LOAD && segment.p_align > alignment) alignment = segment.p_align;
  }
  return alignment;
}

class Mapper {
 public:
  Mapper(Library& library, const ElfFile& file)
      : library_(library), file_(file), first_(*library.image.find(PT_LOAD)) {}

  // Returns 0 or an error number.
  int run() {
    if (!claim_range()) return error_;
    Word done = library_.mapping.start;
    Word code_end = done;
    for (const elf::Segment& segment : library_.image.segments) {
      if (segment.p_type != PT_LOAD) continue;
      const Word start = library_.image.bias + align_down(segment.p_vaddr, page_size);
      if ((done < start && !protect(done, start, PROT_NONE)) || !map_segment(segment)) break;
      done = library_.image.bias + align_up(segment.p_vaddr + segment.p_memsz, page_size);
      if (segment.p_flags & PF_X) code_end = done;
    }
    // We are about to read a small library's tables, and to run its code. Older kernels refuse.
    const Word size = library_.image.extent().end - library_.image.extent().start;
    if (error_ == 0 && file_mapped_ && size <= kPrefaultLimit) {
      kernel::call(__NR_madvise, library_.mapping.start, code_end - library_.mapping.start,
                   MADV_POPULATE_READ);
    }
    return error_;
  }

 private:
  bool check(kernel::Result result) {
    error_ = result.error();
    return result.ok();
  }

  bool protect(Word start, Word end, int protection) {
    return check(kernel::call(__NR_mprotect, start, end - start, protection));
  }

  bool map_from_file(Word start, Word end, const elf::Segment& segment, int protection, int flags) {
    return check(kernel::mmap(pointer(start), end - start, protection, MAP_PRIVATE | flags,
                              file_.descriptor(), file_offset(segment)));
  }

  static std::int64_t file_offset(const elf::Segment& segment) {
    return static_cast<std::int64_t>(align_down(segment.p_offset, page_size));
  }

  bool claim_range() {
    const bool fixed = file_.start.header.e_type == ET_EXEC;
    const Word start = align_down(first_.p_vaddr, page_size);
    const Word size = align_up(library_.image.extent().end, page_size) - start;
    const std::size_t alignment = fixed ? page_size : alignment_of(library_.image);
    const std::size_t slack = alignment - page_size;
    file_mapped_ = slack == 0 && first_.p_filesz != 0;

    const auto attempt = [&] {
      void* at = fixed ? pointer(start) : nullptr;
      const int flags = MAP_PRIVATE | (fixed ? MAP_FIXED_NOREPLACE : 0);
      return file_mapped_
                 ? kernel::mmap(at, size, PROT_READ, flags, file_.descriptor(), file_offset(first_))
                 : kernel::mmap(at, size + slack, PROT_NONE, flags | MAP_ANONYMOUS);
    };
    kernel::Result result = attempt();
    while (result.error() == ENOMEM && kernel::reclaim_address_space(size + slack)) {
      result = attempt();
    }
    if (!check(result)) return false;

    const auto got = static_cast<Word>(result.value());
    library_.mapping = {got, got + size + slack};
    library_.image.bias = align_up(got - start, alignment);
    return !fixed || got == start || check(kernel::Result::failure(EEXIST));
  }

  bool map_segment(const elf::Segment& segment) {
    const int protection = protection_of(segment);
    const Word first = library_.image.bias + segment.p_vaddr;
    const Word start = align_down(first, page_size);
    const Word data_end = first + segment.p_filesz;
    const Word file_end = segment.p_filesz == 0 ? start : align_up(data_end, page_size);
    const Word end = align_up(first + segment.p_memsz, page_size);
    // The .bss begins in the page where the file's bytes end, and there we must clear it ourselves.
    const bool clear = segment.p_memsz > segment.p_filesz && data_end < file_end;

    const bool in_place = file_mapped_ && !(protection & PROT_WRITE) && !clear &&
                          segment.p_vaddr - segment.p_offset == first_.p_vaddr - first_.p_offset;
    if (in_place) {
      if (protection != PROT_READ && !protect(start, file_end, protection)) return false;
    } else if (start < file_end) {
      const bool prefault = (protection & PROT_WRITE) && file_end - start <= kPrefaultLimit;
      const int at_first = clear ? PROT_READ | PROT_WRITE : protection;
      if (!map_from_file(start, file_end, segment, at_first,
                         MAP_FIXED | (prefault ? MAP_POPULATE : 0))) {
        return false;
      }
      if (clear) __builtin_memset(pointer(data_end), 0, file_end - data_end);
      if (at_first != protection && !protect(start, file_end, protection)) return false;
    }
    return file_end == end || check(kernel::mmap(pointer(file_end), end - file_end, protection,
                                                 MAP_PRIVATE | MAP_FIXED | MAP_ANONYMOUS));
  }

  Library& library_;
  const ElfFile& file_;
  const elf::Segment& first_;
  bool file_mapped_ = false;
  int error_ = 0;
};

// Programs expect the program headers that they are shown to lie inside the image.
void find_mapped_segments(Library& library, const elf::Header& header) {
  for (const elf::Segment& segment : library.image.segments) {
    const Word offset = header.e_phoff - segment.p_offset;
    if (segment.p_type == PT_LOAD && offset < segment.p_filesz) {
      library.image.read(library.mapped_segments, segment.p_vaddr + offset,
                         library.image.segments.size_bytes());
    }
  }
}

}  // namespace

bool map_file(Library& library, const ElfFile& file) {
  if (!read_segments(library, file)) return false;
  if (const int error = Mapper(library, file).run()) {
    return fail(library.name(),
                ": failed to map segment from shared object: ", strerrordesc_np(error));
  }
  library.file = file.id();
  library.entry = library.image.bias + file.start.header.e_entry;
  find_mapped_segments(library, file.start.header);
  return library.read_tables();
}

bool set_text_writable(const Library& library, bool writable) {
  for (const elf::Segment& segment : library.image.segments) {
    if (segment.p_type != PT_LOAD || (segment.p_flags & PF_W)) continue;
    const Word first = library.image.bias + segment.p_vaddr;
    const Word start = align_down(first, page_size);
    if (!kernel::protect(pointer(start), first + segment.p_memsz - start,
                         writable ? PROT_READ | PROT_WRITE : protection_of(segment))) {
      return fail(library.name(), ": cannot change memory protections for text relocations");
    }
  }
  return true;
}

}  // namespace bobbin::loader
