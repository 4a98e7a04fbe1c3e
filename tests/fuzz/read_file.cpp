// Asks the loader's readers all that the loader would. A sanitizer stops at any read outside what
// would be mapped readable.
#include "tests/fuzz/read_file.h"

#include <sanitizer/asan_interface.h>

#include <cstring>
#include <vector>

#include "loader/headers.h"
#include "loader/system_cache.h"
#include "loader/versions.h"
#include "rt/elf/relocations.h"

namespace bobbin::loader {
namespace {

using Bytes = std::span<const std::uint8_t>;

constexpr std::size_t kPageSize = 4096;
constexpr std::size_t kLargestImage = 1 << 20;  // a larger one would only make the fuzzer slow

volatile std::size_t sink;

void use(const char* text) { sink = text ? std::strlen(text) : 0; }

void look_up(const elf::SymbolTable& symbols, const Versions& versions, const char* text) {
  const elf::Name name(text);
  for (std::size_t index = 0; (index = symbols.find(name, index)) != 0;) {
    sink = symbols.symbol(index)->st_value + versions.is_hidden(index) + versions.is_oldest(index);
    use(versions.name_of(index));
  }
}

void read_tables(const elf::Image& image, Versions& versions) {
  const elf::Dynamic dynamic(image);
  elf::SymbolTable symbols;
  elf::Relocations relocations;
  if (!symbols.read(image, dynamic) || !relocations.read(image, dynamic) ||
      !versions.read(image, dynamic, symbols)) {
    return;
  }
  ++files_accepted;
  for (const elf::DynamicEntry& entry : dynamic.entries()) use(symbols.string(entry.d_un.d_val));
  for (const Versions::Version& version : versions.all()) use(version.file);
  sink = versions.satisfies("absent");
  look_up(symbols, versions, "absent");
  for (const elf::Symbol& symbol : symbols.hashed()) {
    look_up(symbols, versions, symbols.string(symbol.st_name));
  }
  relocations.all_packed([&](elf::Word vaddr) { return image.holding(vaddr, sizeof vaddr, PF_W); });
  relocations.all_of([&](const elf::Relocation& relocation) {
    sink = static_cast<std::size_t>(relocation.kind());
    if (const std::uint32_t* hash = symbols.stored_hash(relocation.symbol())) sink = *hash;
    const elf::Symbol* symbol = symbols.symbol(relocation.symbol());
    if (symbol) look_up(symbols, versions, symbols.string(symbol->st_name));
    return true;
  });
}

void read_elf(Bytes file) {
  elf::Header header = {};
  if (file.size() >= sizeof header) std::memcpy(&header, file.data(), sizeof header);
  if (is_foreign(header) || check_header(header, file.size())) return;
  std::vector<elf::Segment> segments(header.e_phnum);
  std::memcpy(segments.data(), &file[header.e_phoff], std::span(segments).size_bytes());
  if (check_segments(segments, file.size(), kPageSize)) return;

  elf::Image image = {0, segments};
  const elf::Word start = align_down(image.extent().start, kPageSize);
  if (image.extent().end - start > kLargestImage) return;
  std::vector<char> memory(image.extent().end - start);
  image.bias = address(memory.data()) - start;
  ASAN_POISON_MEMORY_REGION(memory.data(), memory.size());
  for (const elf::Segment& segment : segments) {
    if (segment.p_type != PT_LOAD || !(segment.p_flags & PF_R)) continue;
    auto* place = reinterpret_cast<char*>(image.bias + segment.p_vaddr);
    ASAN_UNPOISON_MEMORY_REGION(place, segment.p_memsz);
    if (segment.p_filesz != 0) std::memcpy(place, &file[segment.p_offset], segment.p_filesz);
  }
  Versions versions;
  read_tables(image, versions);
  versions.release();
  ASAN_UNPOISON_MEMORY_REGION(memory.data(), memory.size());
}

void read_cache(Bytes file) {
  SystemCache cache;
  cache.read({reinterpret_cast<const char*>(file.data()), file.size()});
  bool listed = false;
  for (const char* name : {"", "libm.so.6", "libz.so.1", "lib99999999999999999999.so"}) {
    cache.any_path(name, [&](const char* path) {
      use(path);
      listed = true;
      return false;
    });
  }
  if (listed) ++files_accepted;
}

}  // namespace
}  // namespace bobbin::loader

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  bobbin::loader::read_elf({data, size});
  bobbin::loader::read_cache({data, size});
  return 0;
}
