#include "loader/lookup.h"

#include "loader/error.h"

namespace bobbin::loader {
namespace {

bool is_definition(const elf::Symbol& symbol, const Query& query) {
  if (elf::binding_of(symbol) == STB_LOCAL) return false;
  return symbol.st_shndx != SHN_UNDEF ||
         (!query.for_call && symbol.st_value != 0 && elf::type_of(symbol) != STT_TLS);
}

Definition find_in(Library& library, const Query& query) {
  Definition current;
  for (std::size_t index = 0; (index = library.symbols.find(query.name, index)) != 0;) {
    const Definition found = {&library, library.symbols.symbol(index)};
    if (!is_definition(*found.symbol, query)) continue;
    // A definition without a version answers for all. Bobbin's own are like that.
    const char* version = library.versions.name_of(index);
    if (!version) return found;
    if (query.version) {
      if (__builtin_strcmp(version, query.version) == 0) return found;
    } else if (!query.newest && library.versions.is_oldest(index)) {
      return found;
    } else if (!library.versions.is_hidden(index)) {
      current = found;
    }
  }
  return current;
}

// A unique symbol, such as an inline variable, has one definition in the process, whatever the
// scope. glibc keeps a table of those, and can never unload a library that is in it. We need none:
// the oldest library that defines the name supplies it, and stays while any other is bound to it.
Definition oldest_unique(Definition found, const Query& query) {
  if (found.library->batch == 0) return found;
  for (Library* library : libraries.loaded) {
    if (library->serial >= found.library->serial || library->dying()) continue;
    const Definition older = find_in(*library, query);
    if (older && elf::is_unique(*older.symbol)) found = older;
  }
  return found;
}

}  // namespace

Scope Scope::of(const Library& library) {
  if (!library.root) return {libraries.global, library.scope};
  if (library.deep_bind) return {library.root->scope, libraries.global};
  return {libraries.global, library.root->scope};
}

Definition lookup(const Scope& scope, const Query& query) {
  Definition found;
  scope.any_of([&](Library& library) {
    if (&library != query.skip && library.symbols.may_hold(query.name.hash)) {
      found = find_in(library, query);
    }
    return static_cast<bool>(found);
  });
  return found && elf::is_unique(*found.symbol) ? oldest_unique(found, query) : found;
}

Definition resolve(Library& library, const Scope& scope, const elf::Relocation& relocation) {
  const std::size_t index = relocation.symbol();
  const Definition own = {&library, library.symbols.symbol(index)};
  const bool copy = relocation.kind() == arch::Relocation::kCopy;
  const bool defined = own.symbol->st_shndx != SHN_UNDEF && !copy;
  if (index == 0 || elf::binding_of(*own.symbol) == STB_LOCAL) return own;
  if (defined && (library.symbolic || elf::visibility_of(*own.symbol) != STV_DEFAULT)) return own;
  if (defined && surely_binds_to_itself(library, scope, index, *own.symbol)) return own;

  const Definition found =
      lookup(scope, {.name = elf::Name(library.symbols.string(own.symbol->st_name)),
                     .version = library.versions.name_of(index),
                     .for_call = relocation.kind() == arch::Relocation::kCall,
                     .skip = copy ? &library : nullptr});
  // A weak definition of what we also define is another copy of the same template or inline
  // function. A library that stays for good keeps to its own, or the other could never go.
  const bool mere_copy = found && defined && elf::binding_of(*found.symbol) == STB_WEAK &&
                         found.library->batch == library.batch && !found.library->resident;
  return mere_copy && library.resident ? own : found;
}

bool record_use(Library& user, Library& used) {
  return &used == &user || used.batch == 0 || user.uses.contains(&used) || user.uses.push(&used) ||
         out_of_memory();
}

}  // namespace bobbin::loader
