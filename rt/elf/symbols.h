// Finding a symbol by name in one image.
//
// A hash table leads from a name to a chain of symbols. GNU's kind adds a Bloom filter, so that
// most libraries can say "not mine" after reading one word, and stores each symbol's hash, so that
// names are compared only when they will match. The older System V kind has neither.
#pragma once

#include <cstdint>
#include <span>

#include "arch/arch.h"
#include "rt/elf/dynamic.h"

namespace bobbin::elf {

constexpr int type_of(const Symbol& symbol) { return ELF64_ST_TYPE(symbol.st_info); }
constexpr int binding_of(const Symbol& symbol) { return ELF64_ST_BIND(symbol.st_info); }
constexpr int visibility_of(const Symbol& symbol) { return ELF64_ST_VISIBILITY(symbol.st_other); }
constexpr bool is_unique(const Symbol& symbol) { return binding_of(symbol) == STB_GNU_UNIQUE; }

struct Name {
  explicit Name(const char* name) : text(name) {
    for (; *name; ++name) hash = hash * 33 + static_cast<unsigned char>(*name);
  }

  const char* text;
  std::uint32_t hash = 5381;
};

class SymbolTable {
 public:
  // Returns false if a table is missing or lies outside the file.
  bool read(const Image& image, const Dynamic& dynamic);

  // Null and "" for what is out of range.
  const Symbol* symbol(std::size_t index) const {
    return index < symbols_.size() ? &symbols_[index] : nullptr;
  }
  const char* string(std::size_t offset) const {
    return offset < strings_.size() ? &strings_[offset] : "";
  }

  // The symbols that can be found by name. This walks the hash table.
  std::span<const Symbol> hashed() const;

  // False only if no name with this hash is here.
  bool may_hold(std::uint32_t hash) const { return passes_filter(hash, 1); }
  // The same for a stored hash, which stands for an even one and the odd one after it.
  bool may_hold_stored(std::uint32_t hash) const { return passes_filter(hash & ~1U, 3); }

  // The hash that the table stores for a symbol, of which the lowest bit is unknown; or null.
  const std::uint32_t* stored_hash(std::size_t index) const {
    return index - first_hashed_ < hashes_.size() ? &hashes_[index - first_hashed_] : nullptr;
  }

  // The index of the next symbol with this name after index `previous`, or 0. A name may have
  // several symbols, one for each version; a System V table also lists undefined ones.
  std::size_t find(const Name& name, std::size_t previous = 0) const {
    return may_hold(name.hash) ? search(name, previous) : 0;
  }

 private:
  using SysvEntry = std::conditional_t<arch::kTarget.wide_sysv_hash, std::uint64_t, std::uint32_t>;

  // A name sets two bits of one word. Any of `bits`, shifted to the place of each, will do.
  bool passes_filter(std::uint32_t hash, Word bits) const {
    if (bloom_.empty()) return true;
    constexpr unsigned kBits = 8 * sizeof(Word);
    const Word word = bloom_[hash / kBits & (bloom_.size() - 1)];
    const Word second = word >> (hash >> bloom_shift_) % kBits & (bloom_shift_ == 0 ? bits : 1);
    return ((word >> hash % kBits & bits) != 0) & (second != 0);
  }

  bool read_gnu(const Image& image, Word vaddr);
  bool read_sysv(const Image& image, Word vaddr);
  std::size_t search(const Name& name, std::size_t previous) const;
  std::size_t search_sysv(const Name& name, std::size_t previous) const;
  bool is_named(std::size_t index, const Name& name) const;

  std::span<const Symbol> symbols_;
  std::span<const char> strings_;

  std::span<const Word> bloom_;
  std::uint32_t bloom_shift_ = 0;
  std::uint32_t first_hashed_ = 0;
  std::span<const std::uint32_t> buckets_;
  std::span<const std::uint32_t> hashes_;  // the lowest bit ends a chain

  std::span<const SysvEntry> sysv_buckets_;
  std::span<const SysvEntry> sysv_chains_;
};

}  // namespace bobbin::elf
