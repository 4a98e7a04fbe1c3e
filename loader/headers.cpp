#include "loader/headers.h"

#include "arch/arch.h"
#include "rt/tls/limits.h"

namespace bobbin::loader {
namespace {

// Keeps every later sum of addresses, sizes and alignments from overflowing.
constexpr elf::Word kMaxAddress = elf::Word{1} << (kWideAddresses ? 46 : 31);
constexpr elf::Word kMaxAlignment = 1024 * kMiB;

bool has_magic(const elf::Header& header) {
  return header.e_ident[EI_MAG0] == ELFMAG0 && header.e_ident[EI_MAG1] == ELFMAG1 &&
         header.e_ident[EI_MAG2] == ELFMAG2 && header.e_ident[EI_MAG3] == ELFMAG3;
}

bool is_alignment(elf::Word value) {
  return value == 0 || (is_power_of_two(value) && value <= kMaxAlignment);
}

const char* check_load(const elf::Segment& segment, std::uint64_t file_size,
                       std::size_t page_size) {
  if (segment.p_filesz > segment.p_memsz) return "a segment is larger in the file than in memory";
  if (segment.p_vaddr > kMaxAddress || segment.p_memsz > kMaxAddress - segment.p_vaddr) {
    return "a segment's address or size is absurd";
  }
  if (!is_alignment(segment.p_align)) return "a segment's alignment is absurd";
  if (segment.p_filesz != 0 &&
      (segment.p_offset > file_size || segment.p_filesz > file_size - segment.p_offset)) {
    return "file is truncated: a segment lies outside it";
  }
  if ((segment.p_vaddr - segment.p_offset) % page_size != 0) {
    return "a segment is not aligned for this machine's page size";
  }
  return nullptr;
}

const char* check_tls(const elf::Image& image) {
  const elf::Segment* tls = image.find(PT_TLS);
  if (!tls) return nullptr;
  if (tls->p_filesz > tls->p_memsz) return "the TLS segment is larger in the file than in memory";
  if (tls->p_memsz > tls::kMaxBlockSize) return "the TLS segment is larger than the limit of 1 GiB";
  if (!is_alignment(tls->p_align)) return "the TLS segment's alignment is absurd";
  if (tls->p_filesz != 0 && !image.holding(tls->p_vaddr, tls->p_filesz, PF_R)) {
    return "the TLS segment lies outside the loaded segments";
  }
  return nullptr;
}

// Linkers round this segment's end up to a page, which may take it past the data. mold starts it at
// .tbss, which lies before the data and in no loaded segment.
const char* check_relro(const elf::Image& image, std::size_t page_size) {
  const elf::Segment* relro = image.find(PT_GNU_RELRO);
  if (!relro || relro->p_memsz == 0) return nullptr;
  const elf::Word end = relro->p_vaddr + relro->p_memsz;
  bool inside = image.extent().contains(relro->p_vaddr) && relro->p_memsz <= kMaxAddress &&
                align_down(end, page_size) <= align_up(image.extent().end, page_size);
  for (const elf::Segment& segment : image.segments) {
    if (segment.p_type != PT_LOAD || (segment.p_flags & PF_W)) continue;
    if (relro->p_vaddr < segment.p_vaddr + segment.p_memsz && segment.p_vaddr < end) inside = false;
  }
  return inside ? nullptr : "the RELRO segment lies outside the writable segments";
}

}  // namespace

bool is_foreign(const elf::Header& header) {
  return has_magic(header) &&
         (header.e_ident[EI_CLASS] != (kWideAddresses ? ELFCLASS64 : ELFCLASS32) ||
          header.e_ident[EI_DATA] != (arch::kTarget.big_endian ? ELFDATA2MSB : ELFDATA2LSB) ||
          header.e_machine != arch::kTarget.machine);
}

const char* check_header(const elf::Header& header, std::uint64_t file_size) {
  if (file_size < sizeof header) return "file too short";
  if (!has_magic(header)) return "invalid ELF header";
  if (header.e_type != ET_DYN && header.e_type != ET_EXEC) {
    return "neither a shared library nor a program";
  }
  if (header.e_phentsize != sizeof(elf::Segment) || header.e_phnum == 0) {
    return "damaged program headers";
  }
  if (header.e_phoff > file_size || header.e_phoff > __INT_MAX__ ||
      header.e_phnum * sizeof(elf::Segment) > file_size - header.e_phoff) {
    return "file is truncated: its program headers lie outside it";
  }
  return nullptr;
}

const char* check_segments(std::span<const elf::Segment> segments, std::uint64_t file_size,
                           std::size_t page_size) {
  elf::Word end = 0;
  for (const elf::Segment& segment : segments) {
    if (segment.p_type != PT_LOAD) continue;
    if (const char* problem = check_load(segment, file_size, page_size)) return problem;
    if (align_down(segment.p_vaddr, page_size) < end) return "segments overlap or are out of order";
    end = segment.p_vaddr + segment.p_memsz;
  }
  if (end == 0) return "object file has no loadable segments";
  const elf::Image image = {0, segments};
  if (const char* problem = check_tls(image)) return problem;
  return check_relro(image, page_size);
}

}  // namespace bobbin::loader
