// Checks a file's ELF header and program headers before anything is mapped. Each function returns
// what is wrong, or null.
#pragma once

#include <cstdint>
#include <span>

#include "rt/elf/image.h"

namespace bobbin::loader {

// True of an ELF file that is merely for another target. A search passes over those.
bool is_foreign(const elf::Header& header);

const char* check_header(const elf::Header& header, std::uint64_t file_size);
const char* check_segments(std::span<const elf::Segment> segments, std::uint64_t file_size,
                           std::size_t page_size);

}  // namespace bobbin::loader
