#include "rt/elf/symbols.h"

namespace bobbin::elf {
namespace {

std::uint32_t sysv_hash(const char* name) {
  std::uint32_t hash = 0;
  for (; *name; ++name) {
    hash = (hash << 4) + static_cast<unsigned char>(*name);
    hash = (hash ^ (hash >> 24 & 0xf0)) & 0x0fffffff;
  }
  return hash;
}

}  // namespace

bool SymbolTable::read(const Image& image, const Dynamic& dynamic) {
  symbols_ = image.from<Symbol>(dynamic[DT_SYMTAB]);
  if (symbols_.empty() || !image.read(strings_, dynamic[DT_STRTAB], dynamic[DT_STRSZ]) ||
      strings_.empty() || strings_.back() != '\0') {
    return false;
  }
  if (const Word table = dynamic[DT_GNU_HASH]) return read_gnu(image, table);
  return dynamic[DT_HASH] != 0 && read_sysv(image, dynamic[DT_HASH]);
}

bool SymbolTable::read_gnu(const Image& image, Word vaddr) {
  struct GnuHeader {
    std::uint32_t buckets, first_hashed, bloom_words, bloom_shift;
  };
  const std::span<const GnuHeader> headers = image.from<GnuHeader>(vaddr);
  if (headers.empty()) return false;
  const GnuHeader& header = headers.front();
  const std::span<const Word> rest = image.from<Word>(vaddr + sizeof header);
  if (!is_power_of_two(header.bloom_words) || header.bloom_words > rest.size()) return false;
  bloom_ = rest.first(header.bloom_words);
  const auto words = image.from<std::uint32_t>(vaddr + sizeof header + bloom_.size_bytes());
  if (header.buckets == 0 || header.buckets > words.size()) return false;
  buckets_ = words.first(header.buckets);
  hashes_ = words.subspan(header.buckets);
  first_hashed_ = header.first_hashed;
  bloom_shift_ = header.bloom_shift % 32;
  return true;
}

bool SymbolTable::read_sysv(const Image& image, Word vaddr) {
  const std::span<const SysvEntry> words = image.from<SysvEntry>(vaddr);
  if (words.size() < 2 || words[0] == 0 || words[0] > words.size() - 2 ||
      words[1] > words.size() - 2 - words[0]) {
    return false;
  }
  sysv_buckets_ = words.subspan(2, words[0]);
  sysv_chains_ = words.subspan(2 + words[0], words[1]);
  return true;
}

std::span<const Symbol> SymbolTable::hashed() const {
  // The last chain of a GNU table ends at the last symbol.
  std::size_t last = 0;
  for (const std::uint32_t start : buckets_) last = start > last ? start : last;
  while (last != 0 && stored_hash(last) && (*stored_hash(last) & 1) == 0) ++last;
  const std::size_t end = buckets_.empty() ? sysv_chains_.size() : last + 1;
  if (end > symbols_.size() || first_hashed_ > end) return {};
  return symbols_.subspan(first_hashed_, end - first_hashed_);
}

bool SymbolTable::is_named(std::size_t index, const Name& name) const {
  if (index >= symbols_.size()) return false;
  const char* candidate = string(symbols_[index].st_name);
  return candidate == name.text || __builtin_strcmp(candidate, name.text) == 0;
}

std::size_t SymbolTable::search(const Name& name, std::size_t previous) const {
  if (buckets_.empty()) return search_sysv(name, previous);
  if (previous != 0 && (*stored_hash(previous) & 1) != 0) return 0;
  std::size_t index = previous != 0 ? previous + 1 : buckets_[name.hash % buckets_.size()];
  for (; index != 0 && stored_hash(index); ++index) {
    const std::uint32_t hash = *stored_hash(index);
    if ((hash | 1) == (name.hash | 1) && is_named(index, name)) return index;
    if (hash & 1) break;
  }
  return 0;
}

std::size_t SymbolTable::search_sysv(const Name& name, std::size_t previous) const {
  // A damaged chain may loop. So matches are returned in rising order, and the walk is bounded.
  std::size_t found = 0;
  std::size_t index = sysv_buckets_[sysv_hash(name.text) % sysv_buckets_.size()];
  for (std::size_t steps = sysv_chains_.size(); steps != 0; --steps) {
    if (index == 0 || index >= sysv_chains_.size()) break;
    if (index > previous && (found == 0 || index < found) && is_named(index, name)) found = index;
    index = sysv_chains_[index];
  }
  return found;
}

}  // namespace bobbin::elf
