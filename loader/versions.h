// Symbol versions let a library keep an old definition of a name beside a new one.
//
// Each symbol has a small index. An image's tables give the indices their names, both for the
// versions that it defines and for those that it needs from others.
#pragma once

#include <cstdint>
#include <span>

#include "rt/elf/symbols.h"
#include "rt/kernel/vector.h"

namespace bobbin::loader {

class Versions {
 public:
  struct Version {
    const char* name;
    const char* file;  // the library that must supply it; null if it is defined here or optional
    bool defined;
  };

  // Returns false if a table is damaged or there is no memory.
  bool read(const elf::Image& image, const elf::Dynamic& dynamic, const elf::SymbolTable& symbols);
  void release() { versions_.release(); }

  // Null if the symbol has no version.
  const char* name_of(std::size_t symbol) const {
    const std::size_t index = index_of(symbol);
    return index > VER_NDX_GLOBAL && index < versions_.size() ? versions_[index].name : nullptr;
  }

  // A hidden definition is an old one, for those who ask for it by version.
  bool is_hidden(std::size_t symbol) const { return (entry(symbol) & kHidden) != 0; }
  bool is_oldest(std::size_t symbol) const { return index_of(symbol) == VER_NDX_GLOBAL + 1; }

  // An image without versions satisfies every need.
  bool satisfies(const char* name) const;

  // Entries that are not in use have no name.
  std::span<const Version> all() const { return versions_; }

 private:
  static constexpr std::uint16_t kHidden = 0x8000;

  std::uint16_t entry(std::size_t symbol) const {
    return symbol < entries_.size() ? entries_[symbol] : 0;
  }
  std::size_t index_of(std::size_t symbol) const { return entry(symbol) & (kHidden - 1U); }
  bool add(std::size_t index, Version version);

  std::span<const std::uint16_t> entries_;  // one for each symbol
  kernel::Vector<Version> versions_;        // by index
};

}  // namespace bobbin::loader
