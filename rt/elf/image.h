// An ELF file as it lies in memory.
//
// Files may be damaged, so nothing that one says is believed: a table is reached only as a span
// that has been checked against the loaded segments.
#pragma once

#include <elf.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "rt/base/align.h"

namespace bobbin::elf {

using Word = std::uintptr_t;
using Header = std::conditional_t<kWideAddresses, Elf64_Ehdr, Elf32_Ehdr>;
using Segment = std::conditional_t<kWideAddresses, Elf64_Phdr, Elf32_Phdr>;
using DynamicEntry = std::conditional_t<kWideAddresses, Elf64_Dyn, Elf32_Dyn>;
using Symbol = std::conditional_t<kWideAddresses, Elf64_Sym, Elf32_Sym>;

struct Extent {
  Word start;
  Word end;

  bool contains(Word address) const { return address >= start && address < end; }
  bool holds(Word address, Word size) const { return contains(address) && size <= end - address; }
};

struct Image {
  Word bias = 0;  // an address in memory, less the address in the file
  std::span<const Segment> segments;

  // For an image that the kernel mapped together with its headers.
  static Image at(const Header& header) {
    Image image;
    image.segments = {reinterpret_cast<const Segment*>(address(&header) + header.e_phoff),
                      header.e_phnum};
    const Segment& first = *image.find(PT_LOAD);
    image.bias = address(&header) - (first.p_vaddr - first.p_offset);
    return image;
  }

  // For the program, whose segments the kernel names in the auxiliary vector.
  static Image at_segments(Word first, std::size_t count) {
    Image image = {0, {reinterpret_cast<const Segment*>(first), count}};
    if (const Segment* headers = image.find(PT_PHDR)) image.bias = first - headers->p_vaddr;
    return image;
  }

  // For a program that has one.
  const char* interpreter() const {
    return reinterpret_cast<const char*>(bias + find(PT_INTERP)->p_vaddr);
  }

  const Segment* find(std::uint32_t type) const {
    for (const Segment& segment : segments) {
      if (segment.p_type == type) return &segment;
    }
    return nullptr;
  }

  // From the first loaded byte to the last, as addresses in the file.
  Extent extent() const {
    Extent extent = {find(PT_LOAD)->p_vaddr, 0};
    for (const Segment& segment : segments) {
      if (segment.p_type == PT_LOAD) extent.end = segment.p_vaddr + segment.p_memsz;
    }
    return extent;
  }

  // The loaded segment that holds all of a range and has the PF_* `permission`, or null.
  const Segment* holding(Word vaddr, Word size, std::uint32_t permission) const {
    for (const Segment& segment : segments) {
      const Word offset = vaddr - segment.p_vaddr;
      if (segment.p_type == PT_LOAD && (segment.p_flags & permission) &&
          offset <= segment.p_memsz && size <= segment.p_memsz - offset) {
        return &segment;
      }
    }
    return nullptr;
  }

  // A table of unknown length: all that the file holds from `vaddr` to the end of its segment.
  template <class T>
  std::span<const T> from(Word vaddr) const {
    const Segment* segment = holding(vaddr, sizeof(T), PF_R);
    if (!segment || vaddr % alignof(T) != 0 || vaddr - segment->p_vaddr > segment->p_filesz) {
      return {};
    }
    const Word size = segment->p_filesz - (vaddr - segment->p_vaddr);
    return {reinterpret_cast<const T*>(bias + vaddr), size / sizeof(T)};
  }

  // Sets `table` to `size` bytes at `vaddr`. Returns false if the file does not hold them.
  template <class T>
  bool read(std::span<const T>& table, Word vaddr, Word size) const {
    const std::span<const T> rest = size == 0 ? std::span<const T>() : from<T>(vaddr);
    if (size / sizeof(T) > rest.size()) return false;
    table = rest.first(size / sizeof(T));
    return true;
  }
};

}  // namespace bobbin::elf
