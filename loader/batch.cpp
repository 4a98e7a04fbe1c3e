#include "loader/batch.h"

#include "loader/address_map.h"
#include "loader/construct.h"
#include "loader/debugger.h"
#include "loader/error.h"
#include "loader/mapping.h"
#include "loader/relocate.h"
#include "loader/search.h"

namespace bobbin::loader {
namespace {

bool answers_to(const Library& library, std::string_view name) {
  return name == library.requested_as || name == library.l_name ||
         (library.soname && name == library.soname);
}

bool can_be_opened(const Library& library, const ElfFile& file, bool at_startup) {
  const Word flags = library.dynamic[DT_FLAGS_1];
  if (file.start.header.e_type == ET_EXEC || (flags & DF_1_PIE)) {
    return fail(library.name(), ": cannot dynamically load executable");
  }
  return at_startup || !(flags & DF_1_NOOPEN) ||
         fail(library.name(), ": shared object cannot be dlopen()ed");
}

bool has_needed_versions(const Library& library) {
  for (const Versions::Version& version : library.versions.all()) {
    if (!version.file) continue;
    for (const Library* needed : library.needs) {
      if (answers_to(*needed, version.file) && !needed->versions.satisfies(version.name)) {
        return fail(needed->name(), ": version `", version.name, "' not found (required by ",
                    library.name(), ")");
      }
    }
  }
  return true;
}

// Relocation has filled in these arrays. A damaged file must not send us just anywhere.
bool hooks_are_code(const Library& library) {
  for (const std::span<const elf::Slot> array :
       {library.early_constructors, library.constructors.array, library.finalizers.array}) {
    for (const elf::Slot& function : array) {
      const auto holds = [&](const Library& owner) {
        return owner.image.holding(function.value - owner.image.bias, 1, PF_X) != nullptr;
      };
      if (!holds(library) && !Scope::of(library).any_of(holds)) {
        return fail(library.name(), ": a constructor or finaliser lies outside the code");
      }
    }
  }
  return true;
}

// Depth first, so that each library comes after all that it needs.
void add_in_order(Library& library, Library**& next) {
  if (!library.marked) return;
  library.marked = false;
  for (Library* needed : library.needs) add_in_order(*needed, next);
  *next++ = &library;
}

}  // namespace

bool build_scope(Library& library) {
  if (!library.order.empty()) return true;
  Vector<Library*>& scope = library.scope;
  scope.clear();
  for (Library* each : libraries.loaded) each->marked = each == &library;
  if (!scope.push(&library)) return out_of_memory();
  for (std::size_t i = 0; i < scope.size(); ++i) {
    for (Library* needed : scope[i]->needs) {
      if (!needed->marked && !scope.push(needed)) return out_of_memory();
      needed->marked = true;
    }
  }
  if (!library.order.resize(scope.size())) return out_of_memory();
  // From the back, as glibc does: programs come to rely on the order of unrelated constructors. The
  // library itself is last even if there is a cycle.
  library.marked = false;
  Library** next = library.order.begin();
  for (std::size_t i = scope.size(); i-- > 1;) add_in_order(*scope[i], next);
  *next = &library;
  return true;
}

Batch::~Batch() {
  order_.release();
  while (!committed_ && libraries.loaded.size() > first_) destroy(*libraries.loaded.pop());
}

Library* Batch::find_loaded(auto matches) {
  for (Library* library : libraries.loaded) {
    if (!matches(*library)) continue;
    if (!library->dying()) return library;
    if (library->state == State::kFinalizing && can_wait_for(*library)) blocker_ = library;
  }
  return nullptr;
}

Library* Batch::find(const char* name, Library& requester, bool may_load) {
  if (names_the_runtime(name)) {
    const bool listed = libraries.loaded.contains(libraries.runtime);
    return listed || adopt(*libraries.runtime) ? libraries.runtime : nullptr;
  }
  // $ORIGIN means something else to each requester.
  const std::string_view text = name;
  const bool literal = !text.empty() && !text.contains('$');
  Library* library = find_loaded([&](Library& each) { return literal && answers_to(each, text); });
  return library || blocker_ ? library : find_by_file(name, requester, may_load);
}

// Not inlined: its buffers would cost every process a page of stack.
[[gnu::noinline]] Library* Batch::find_by_file(const char* name, Library& requester,
                                               bool may_load) {
  ElfFile file;
  Path path;
  if (!find_file(name, requester, cache_, file, path)) return nullptr;
  Library* library = find_loaded([&](Library& each) { return each.file == file.id(); });
  last_error.clear();
  if (library || blocker_ || !may_load) return library;

  library = create_library(path.view(), name);
  if (!library) return nullptr;
  library->parent = &requester;
  if (map_file(*library, file) && can_be_opened(*library, file, number_ == 0) && adopt(*library)) {
    return library;
  }
  destroy(*library);
  return nullptr;
}

bool Batch::adopt(Library& library) {
  if (libraries.loaded.size() == kMaxLibraries) {
    return fail("cannot load more than ", kMaxLibraries, " libraries at once");
  }
  library.batch = number_;
  return libraries.loaded.push(&library) || out_of_memory();
}

bool Batch::add_dependencies() {
  for (std::size_t i = first_; i < libraries.loaded.size(); ++i) {
    Library& library = *libraries.loaded[i];
    for (const elf::DynamicEntry& entry : library.dynamic.entries()) {
      if (entry.d_tag != DT_NEEDED) continue;
      Library* needed = find(library.symbols.string(entry.d_un.d_val), library);
      if (!needed) {
        last_error.add(" (needed by ", library.name(), ")");
        return false;
      }
      if (!library.needs.push(needed)) return out_of_memory();
    }
    if (!has_needed_versions(library)) return false;
  }
  return true;
}

bool Batch::arrange(Library& root) {
  if (!build_scope(root)) return false;
  for (Library* library : root.order) {
    if (library->batch != number_) continue;
    if (!order_.push(library)) return out_of_memory();
    library->serial = libraries.added + order_.size();
    if (number_ != 0) library->root = &root;
  }
  return true;
}

bool Batch::link(bool lazy) {
  if (!relocate(order_, lazy)) return false;
  for (const Library* library : order_) {
    if (!hooks_are_code(*library)) return false;
  }
  return true;
}

bool Batch::commit() {
  for (const Library* library : added()) {
    if (!elf::protect_relro(library->image)) {
      return fail(library->name(), ": cannot apply additional memory protection after relocation");
    }
  }
  if (!added().empty()) add_to_chain(added());
  committed_ = true;
  return true;
}

}  // namespace bobbin::loader
