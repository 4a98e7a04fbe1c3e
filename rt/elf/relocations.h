// An image's relocation tables: the words in it that depend on where things were loaded.
//
// The runtime uses this on itself before anything else, so nothing here may touch a global pointer.
#pragma once

#include <span>

#include "arch/arch.h"
#include "rt/elf/dynamic.h"

namespace bobbin::elf {

inline constexpr bool kExplicitAddends = arch::kTarget.explicit_addends;

struct Relocation {
  struct NoAddend {};

  std::uint32_t type() const {
    return static_cast<std::uint32_t>(kWideAddresses ? ELF64_R_TYPE(info) : ELF32_R_TYPE(info));
  }
  std::size_t symbol() const { return info >> (kWideAddresses ? 32 : 8); }

  arch::Relocation kind() const {
    constexpr auto kClassify = arch::kTarget.classify;
    return kClassify(type());
  }

  Word vaddr;
  Word info;
  [[no_unique_address]] std::conditional_t<kExplicitAddends, Word, NoAddend> explicit_addend;
};

// A relocated word need not be aligned.
struct [[gnu::packed, gnu::may_alias]] Slot {
  static Slot& at(Word address) { return *reinterpret_cast<Slot*>(address); }
  Word value;
};

inline Word addend_of(const auto& relocation, const Slot& slot) {
  if constexpr (kExplicitAddends) {
    return relocation.explicit_addend;
  } else {
    return slot.value;
  }
}

struct Relocations {
  // Returns false if a table lies outside the file.
  bool read(const Image& image, const Dynamic& dynamic) {
    const bool read = image.read(data, dynamic[kExplicitAddends ? DT_RELA : DT_REL],
                                 dynamic[kExplicitAddends ? DT_RELASZ : DT_RELSZ]) &&
                      image.read(calls, dynamic[DT_JMPREL], dynamic[DT_PLTRELSZ]) &&
                      image.read(packed, dynamic[DT_RELR], dynamic[DT_RELRSZ]);
    // Some linkers count the second table as the end of the first.
    if (!calls.empty() && calls.size() <= data.size() && &calls.back() == &data.back()) {
      data = data.first(data.size() - calls.size());
    }
    return read;
  }

  // These two call `visit` until it returns false, and return whether it never did.
  bool all_of(auto visit) const {
    for (const std::span<const Relocation> table : {data, calls}) {
      for (const Relocation& relocation : table) {
        if (!visit(relocation)) return false;
      }
    }
    return true;
  }

  // The symbol of a relocation that `all_of` will visit a little after this one, or 0.
  std::size_t symbol_ahead_of(const Relocation& relocation) const {
    constexpr std::size_t kDistance = 24;
    const Word ahead = address(&relocation) + kDistance * sizeof relocation;
    const bool inside = ahead - address(data.data()) < data.size_bytes() ||
                        ahead - address(calls.data()) < calls.size_bytes();
    return inside ? reinterpret_cast<const Relocation*>(ahead)->symbol() : 0;
  }

  // RELR packs the relocations that only add the bias. An even word is the address of one; an odd
  // word is a bitmap of those among the words that follow.
  bool all_packed(auto visit) const {
    Word next = 0;
    for (const Word entry : packed) {
      const bool bitmap = entry % 2 == 1;
      if (!bitmap) next = entry;
      Word vaddr = next;
      for (Word bits = bitmap ? entry >> 1 : 1; bits != 0; bits >>= 1, vaddr += sizeof(Word)) {
        if ((bits & 1) && !visit(vaddr)) return false;
      }
      next += (bitmap ? 8 * sizeof(Word) - 1 : 1) * sizeof(Word);
    }
    return true;
  }

  std::span<const Relocation> data;
  std::span<const Relocation> calls;  // for the procedure linkage table
  std::span<const Word> packed;
};

// The header of the image that this code is linked into, reached without any relocation.
extern "C" [[gnu::visibility("hidden")]] const Header __ehdr_start;

// Applies the relocations of our own image that need no symbol, and returns all of them.
[[gnu::noinline]] Relocations relocate_self(const Image& self);

// Makes read-only what was writable only for relocation.
bool protect_relro(const Image& image);

}  // namespace bobbin::elf
