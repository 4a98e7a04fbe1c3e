#include "rt/check/symbols.h"

#include <algorithm>
#include <tuple>

#include "loader/address_map.h"
#include "loader/file.h"
#include "loader/session.h"
#include "rt/kernel/fatal.h"

namespace bobbin::check {
namespace {

using Section = std::conditional_t<kWideAddresses, Elf64_Shdr, Elf32_Shdr>;

struct Known {
  const loader::Library* library;
  Symbols symbols;
};

constinit kernel::Vector<Known*> known;  // guarded by the loader's lock

// A copy, not a mapping: the file may be rebuilt, and must not seem to be loaded once it is closed.
template <class T>
bool read_part(const loader::File& file, kernel::Vector<T>& part, Word offset, Word size) {
  const bool read = size <= file.size() && part.resize(size / sizeof(T)) &&
                    file.read(part.begin(), part.size() * sizeof(T), offset) == size;
  if (!read) part.release();
  return read;
}

// placement.cpp, which is linked into all that is built for checking, imports this function.
bool is_instrumented(const loader::Library& library) {
  return !library.relocations.all_of([&](const elf::Relocation& relocation) {
    const elf::Symbol* symbol = library.symbols.symbol(relocation.symbol());
    return !symbol ||
           std::string_view(library.symbols.string(symbol->st_name)) != "__bobbin_placed";
  });
}

auto place(const Symbol& symbol) { return std::tuple(symbol.thread_local_storage, symbol.value); }
bool before(const Symbol& one, const Symbol& other) { return place(one) < place(other); }

}  // namespace

const char* path_of(const loader::Library& library) {
  const_cast<loader::Library&>(library).origin();  // the program's is found when first wanted
  return library.absolute_path;
}

void Symbols::read(const loader::Library& library) {
  loader::ElfFile file;
  // A library that has been rebuilt since it was loaded has other symbols.
  if (file.open(path_of(library)) != 0 ||
      (library.file != loader::FileId() && library.file != file.id())) {
    return;
  }
  kernel::Vector<Section> sections;
  read_part(file, sections, file.start.header.e_shoff, file.start.header.e_shnum * sizeof(Section));
  for (const Section& section : sections) {
    if (section.sh_type != SHT_SYMTAB || section.sh_link >= sections.size()) continue;
    const Section& strings = sections[section.sh_link];
    if (read_part(file, names_, strings.sh_offset, strings.sh_size) && names_.push('\0')) {
      read_part(file, table_, section.sh_offset, section.sh_size);
    }
  }
  sections.release();

  for (const elf::Symbol& symbol : table_) {
    const int type = elf::type_of(symbol);
    if (symbol.st_shndx == SHN_UNDEF || symbol.st_size == 0 || symbol.st_name >= names_.size() ||
        (type != STT_OBJECT && type != STT_TLS && type != STT_FUNC)) {
      continue;
    }
    if (!symbols_.push(
            {type == STT_TLS, symbol.st_value, symbol.st_size, &names_[symbol.st_name]})) {
      kernel::fatal("no memory for the symbols of ", library.name());
    }
  }
  std::sort(symbols_.begin(), symbols_.end(), before);
}

const Symbols& Symbols::of(const loader::Library& library) {
  const loader::Session session;
  for (const Known* entry : known) {
    if (entry->library == &library) return entry->symbols;
  }
  auto* entry = kernel::create<Known>();
  if (!entry || !known.push(entry)) kernel::fatal("no memory for the symbols of ", library.name());
  entry->library = &library;
  if (is_instrumented(library)) entry->symbols.read(library);
  return entry->symbols;
}

Symbols Symbols::take(const loader::Library& library) {
  const Symbols symbols = of(library);
  known.erase_if([&](Known* entry) {
    if (entry->library != &library) return false;
    kernel::destroy(entry);
    return true;
  });
  return symbols;
}

void Symbols::release() {
  table_.release();
  names_.release();
  symbols_.release();
}

const Symbol* Symbols::containing(bool thread_local_storage, Word value) const {
  const Symbol* after = std::upper_bound(symbols_.begin(), symbols_.end(),
                                         Symbol{thread_local_storage, value, 0, ""}, before);
  if (after == symbols_.begin()) return nullptr;
  const Symbol& last = after[-1];
  return last.thread_local_storage == thread_local_storage && value - last.value < last.size
             ? &last
             : nullptr;
}

std::span<const Symbol> Symbols::starting_at(bool thread_local_storage, Word value) const {
  const auto [first, last] = std::equal_range(symbols_.begin(), symbols_.end(),
                                              Symbol{thread_local_storage, value, 0, ""}, before);
  return {first, last};
}

// In the file's order, each source's local symbols follow a symbol that names the source.
const Symbol* Symbols::variable_named(const char* name, const Symbol& neighbour) const {
  const elf::Symbol* local = nullptr;
  const elf::Symbol* global = nullptr;
  bool same_source = false;
  for (const elf::Symbol& symbol : table_) {
    if (symbol.st_name >= names_.size()) continue;
    if (elf::type_of(symbol) == STT_FILE && same_source && local) break;
    if (elf::type_of(symbol) == STT_FILE) {
      same_source = false;
      local = nullptr;
    }
    same_source |= &names_[symbol.st_name] == neighbour.name && symbol.st_value == neighbour.value;
    if (__builtin_strcmp(&names_[symbol.st_name], name) != 0) continue;
    (elf::binding_of(symbol) == STB_LOCAL ? local : global) = &symbol;
  }
  const elf::Symbol* found = same_source && local ? local : global;
  return found ? containing(elf::type_of(*found) == STT_TLS, found->st_value) : nullptr;
}

bool Symbols::is_alone_until(const Symbol& symbol, Word end) const {
  const Symbol* next = std::upper_bound(symbols_.begin(), symbols_.end(), symbol, before);
  return next == symbols_.end() || next->thread_local_storage != symbol.thread_local_storage ||
         next->value >= end;
}

Variable variable_at(Word address, const tls::Area& area) {
  const auto in = [&](const loader::Library& library, bool in_tls, Word base) -> Variable {
    const Symbol* symbol = Symbols::of(library).containing(in_tls, address - base);
    return {&library, symbol, symbol ? base + symbol->value : 0};
  };
  if (const loader::Library* library = loader::library_at(reinterpret_cast<void*>(address))) {
    return in(*library, false, library->image.bias);
  }
  const loader::Session session;
  for (const loader::Library* library : loader::libraries.loaded) {
    const Word block = bobbin::address(area.dtv[library->tls.id]);
    if (block != 0 && address - block < library->tls.segment.size) return in(*library, true, block);
  }
  return {};
}

}  // namespace bobbin::check
