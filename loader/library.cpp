#include "loader/library.h"

#include <fcntl.h>

#include "loader/error.h"
#include "loader/missing.h"
#include "rt/base/export.h"
#include "rt/kernel/memory.h"
#include "rt/process/start.h"
#include "rt/tls/registry.h"

namespace bobbin::loader {
namespace {

bool read_hooks(const Library& library, Hooks& hooks, long single, long array, long array_size) {
  const Word vaddr = library.dynamic[single];
  hooks.single.value = vaddr == 0 ? 0 : library.image.bias + vaddr;
  return (vaddr == 0 || library.image.holding(vaddr, 1, PF_X)) &&
         library.image.read(hooks.array, library.dynamic[array], library.dynamic[array_size]);
}

// The names lie one after another, each with its null.
char* append(char*& next, std::string_view first, std::string_view second = {}) {
  char* start = next;
  for (const std::string_view part : {first, second}) {
    for (const char letter : part) *next++ = letter;
  }
  *next++ = '\0';
  return start;
}

}  // namespace

bool Library::read_tables() {
  dynamic = elf::Dynamic(image);
  if (dynamic.entries().empty()) return fail(name(), ": object file has no dynamic section");
  if (!symbols.read(image, dynamic)) return fail(name(), ": damaged symbol table");
  if (!relocations.read(image, dynamic)) return fail(name(), ": damaged relocation table");
  if (!versions.read(image, dynamic, symbols)) return fail(name(), ": cannot read version tables");
  if (!image.read(early_constructors, dynamic[DT_PREINIT_ARRAY], dynamic[DT_PREINIT_ARRAYSZ]) ||
      !read_hooks(*this, constructors, DT_INIT, DT_INIT_ARRAY, DT_INIT_ARRAYSZ) ||
      !read_hooks(*this, finalizers, DT_FINI, DT_FINI_ARRAY, DT_FINI_ARRAYSZ)) {
    return fail(name(), ": damaged table of constructors or finalisers");
  }
  l_addr = image.bias;
  l_ld = const_cast<elf::DynamicEntry*>(dynamic.entries().data());
  soname = string_of(DT_SONAME);
  symbolic = dynamic.find(DT_SYMBOLIC) || (dynamic[DT_FLAGS] & DF_SYMBOLIC);
  // libstdc++ counts on never being unloaded: it does not free its pool for exceptions.
  resident = (dynamic[DT_FLAGS_1] & DF_1_NODELETE) || is_libstdcxx();
  tls = tls::Module::of(image);
  if (mapped_segments.empty()) mapped_segments = image.segments;
  return true;
}

// The working directory may change, so a relative path is made absolute now.
Library* create_library(std::string_view path, std::string_view requested_as) {
  BOBBIN_SPARSE static constinit char folder[Path::kCapacity];
  std::size_t length = 0;
  if (!path.empty() && !path.starts_with('/') && path != kVdsoName) {
    const kernel::Result result = kernel::call(__NR_getcwd, &folder[0], sizeof folder);
    if (result.ok() && folder[0] == '/') {
      length = static_cast<std::size_t>(result.value());
      folder[length - 1] = '/';
    }
  }
  auto* library = kernel::create<Library>();
  if (!library || !library->names.resize(2 * path.size() + requested_as.size() + length + 3)) {
    if (library) kernel::destroy(library);
    out_of_memory();
    return nullptr;
  }
  char* next = library->names.begin();
  library->l_name = append(next, path);
  library->requested_as = append(next, requested_as);
  library->absolute_path = append(next, {folder, length}, path);
  return library;
}

const char* Library::name() const {
  if (*l_name != '\0' || process::arguments.count == 0) return l_name;
  return process::arguments.values[0];
}

std::string_view Library::origin() {
  if (this == libraries.program && *absolute_path == '\0') {
    BOBBIN_SPARSE static constinit char executable[Path::kCapacity];
    kernel::call(__NR_readlinkat, AT_FDCWD, "/proc/self/exe", &executable[0],
                 sizeof executable - 1);
    absolute_path = executable;
  }
  const std::string_view path = absolute_path;
  if (!path.starts_with('/')) return {};
  const std::size_t slash = path.rfind('/');
  return {path.data(), slash == 0 ? 1 : slash};
}

void destroy(Library& library) {
  tls::withdraw(library.tls);
  release_traps(library);
  if (library.mapping.end != 0) {
    kernel::unmap(reinterpret_cast<void*>(library.mapping.start),
                  library.mapping.end - library.mapping.start);
  }
  for (tls::Index* index : library.descriptor_arguments) kernel::destroy(index);
  library.descriptor_arguments.release();
  library.unbound.release();
  library.names.release();
  library.segments.release();
  library.versions.release();
  for (auto* list : {&library.needs, &library.uses, &library.scope, &library.order})
    list->release();
  kernel::destroy(&library);
}

}  // namespace bobbin::loader
