#include "loader/mapping.h"

#include <string.h>

#include "loader/error.h"
#include "loader/headers.h"
#include "loader/mapper.h"
#include "loader/near.h"

namespace bobbin::loader {
namespace {

using kernel::page_size;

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
  if (!file.segments_at_hand().empty()) {
    __builtin_memcpy(library.segments.begin(), file.start.segments, size);
  } else if (file.read(library.segments.begin(), size, header.e_phoff) != size) {
    return fail(library.name(), ": cannot read file data");
  }
  library.image.segments = library.segments;
  const char* problem = check_segments(library.segments, file.size(), page_size);
  return !problem || fail(library.name(), ": ", problem);
}

// The start of the lowest library that is near the runtime, or 0 to let the kernel choose.
Word room_below_libraries() {
  if (!libraries.stub) return 0;
  const Word runtime = libraries.runtime->image.bias;
  Word lowest = runtime;
  for (const Library* library : libraries.loaded) {
    if (runtime - library->mapping.start < kNear) lowest = std::min(lowest, library->mapping.start);
  }
  return lowest;
}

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
  Mapper mapper(library.image, file, page_size);
  bool mapped = mapper.map(room_below_libraries());
  while (!mapped && mapper.error() == ENOMEM && kernel::reclaim_address_space(mapper.size())) {
    mapped = mapper.map(0);
  }
  library.mapping = mapper.range();
  if (!mapped) {
    return fail(library.name(),
                ": failed to map segment from shared object: ", strerrordesc_np(mapper.error()));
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
    if (!kernel::protect(reinterpret_cast<void*>(start), first + segment.p_memsz - start,
                         writable ? PROT_READ | PROT_WRITE : protection_of(segment))) {
      return fail(library.name(), ": cannot change memory protections for text relocations");
    }
  }
  return true;
}

}  // namespace bobbin::loader
