#include "rt/check/symbols.h"

#include <sys/mman.h>

#include <algorithm>
#include <tuple>

#include "loader/address_map.h"
#include "loader/file.h"
#include "loader/session.h"
#include "rt/kernel/fatal.h"
#include "rt/kernel/memory.h"

namespace bobbin::check {
namespace {

using Section = std::conditional_t<kWideAddresses, Elf64_Shdr, Elf32_Shdr>;

struct Known {
  const loader::Library* library;
  Symbols symbols;
};

constinit kernel::Vector<Known*> known;  // guarded by the loader's lock

template <class T>
std::span<const T> part_of(std::span<const std::byte> file, Word offset, Word size) {
  if (offset > file.size() || size > file.size() - offset || offset % alignof(T) != 0) return {};
  return {reinterpret_cast<const T*>(file.data() + offset), size / sizeof(T)};
}

std::span<const std::byte> map_file_of(const loader::Library& library) {
  loader::File file;
  const_cast<loader::Library&>(library).origin();  // finds the program's path
  // A library that has been rebuilt since it was loaded has other symbols.
  if (file.open(library.absolute_path) != 0 ||
      (library.file != loader::FileId() && library.file != file.id())) {
    return {};
  }
  const auto size = static_cast<std::size_t>(file.size());
  const kernel::Result mapped =
      kernel::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.descriptor());
  if (!mapped.ok()) return {};
  return {reinterpret_cast<const std::byte*>(mapped.value()), size};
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

void Symbols::read(const loader::Library& library) {
  file_ = map_file_of(library);
  const auto headers = part_of<elf::Header>(file_, 0, sizeof(elf::Header));
  if (headers.empty()) return;
  const auto sections =
      part_of<Section>(file_, headers[0].e_shoff, headers[0].e_shnum * sizeof(Section));
  for (const Section& section : sections) {
    if (section.sh_type != SHT_SYMTAB || section.sh_link >= sections.size()) continue;
    const Section& strings = sections[section.sh_link];
    names_ = part_of<char>(file_, strings.sh_offset, strings.sh_size);
    if (names_.empty() || names_.back() != '\0') return;
    table_ = part_of<elf::Symbol>(file_, section.sh_offset, section.sh_size);
  }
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
  if (!file_.empty()) kernel::unmap(file_.data(), file_.size());
  symbols_.release();
  *this = {};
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
