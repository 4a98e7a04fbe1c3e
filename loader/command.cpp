#include "loader/command.h"

#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "loader/error.h"
#include "loader/lookup.h"
#include "loader/mapping.h"
#include "rt/base/export.h"
#include "rt/kernel/auxv.h"
#include "rt/kernel/memory.h"
#include "rt/process/self.h"
#include "rt/process/start.h"

namespace bobbin::loader {
namespace {

void set_auxiliary(std::uintptr_t type, std::uintptr_t value) {
  if (kernel::AuxEntry* entry = kernel::find_auxiliary(type)) entry->value = value;
}

// The stack pointer must stay aligned, so what follows the dropped arguments moves down.
void drop_arguments(std::uintptr_t* stack, std::size_t count) {
  const kernel::AuxEntry* end = kernel::auxiliary_vector;
  while (end++->type != AT_NULL) continue;
  stack[0] -= count;
  __builtin_memmove(stack + 1, stack + 1 + count, address(end) - address(stack + 1 + count));
  process::read_initial_stack(stack);
}

// The path that /proc/self/exe would give. Without /proc, symbolic links stay in it.
const char* real_path(const File& file, const char* path) {
  BOBBIN_SPARSE static constinit char target[Path::kCapacity];
  Text<32> link;
  link.add("/proc/self/fd/", file.descriptor());
  if (kernel::call(__NR_readlinkat, AT_FDCWD, link.c_str(), &target[0], sizeof target - 1).ok()) {
    return target;
  }
  const Library* named = create_library(path, "");
  return named ? named->absolute_path : path;
}

// How the program can start itself again: see rt/process/self.h.
bool describe_relaunch(const Library& program, const Command& command) {
  Vector<const char*> words;  // never released
  const auto option = [&](const char* name, const char* value) {
    return words.push(name) && words.push(value);
  };
  const char* loader = libraries.runtime->absolute_path;
  bool ok = command.emulator
                ? option(command.emulator, loader) && option("--emulator", command.emulator)
                : words.push(loader);
  for (const char* library : command.preloads) ok = ok && option("--preload", library);
  if (!ok || !words.push(nullptr)) return out_of_memory();
  process::self = {program.absolute_path, words.begin()};
  return true;
}

void describe_self(const Library& program, const Command& command) {
  set_auxiliary(AT_PHDR, address(program.mapped_segments.data()));
  set_auxiliary(AT_PHNUM, program.mapped_segments.size());
  set_auxiliary(AT_ENTRY, program.entry);
  set_auxiliary(AT_BASE, libraries.runtime->image.bias);
  set_auxiliary(AT_EXECFN, address(command.program));
  const std::string_view path = command.program;
  kernel::call(__NR_prctl, PR_SET_NAME, command.program + (path.rfind('/') + 1));
}

// The kernel does this for a program that it executes, and whose nested functions put their
// trampolines on the stack. If the system forbids it, the program may still not need it.
void allow_code_on_stack(const Library& program) {
  const elf::Segment* stack = program.image.find(PT_GNU_STACK);
  if (!stack || !(stack->p_flags & PF_X)) return;
  kernel::protect(
      align_down(reinterpret_cast<std::byte*>(process::arguments.values), kernel::page_size),
      kernel::page_size, PROT_READ | PROT_WRITE | PROT_EXEC | PROT_GROWSDOWN);
}

}  // namespace

bool take_command(std::uintptr_t* stack, Command& command) {
  char** arguments = process::arguments.values;
  char** next = arguments + (process::arguments.count > 0 ? 1 : 0);
  char* argv0 = nullptr;
  while (*next && std::string_view(*next).starts_with("--")) {
    const std::string_view option = *next++;
    if (option == "--") break;
    if (option == "--missing") {
      command.list_missing = true;
    } else if (option == "--argv0" && *next) {
      argv0 = *next++;
    } else if (option == "--preload" && *next) {
      if (!command.preloads.push(*next++)) return out_of_memory();
    } else if (option == "--emulator" && *next) {
      command.emulator = *next++;
    } else {
      return fail("unknown or incomplete option ", option);
    }
  }
  if (!*next) return fail("this is Bobbin's runtime; `bobbin run PROGRAM` runs a program on it");
  command.program = *next;
  if (argv0) *next = argv0;
  drop_arguments(stack, static_cast<std::size_t>(next - arguments));
  return true;
}

bool map_program(Library& program, const Command& command) {
  ElfFile file;
  if (const int error = file.open(command.program)) {
    return fail(command.program, ": ", strerrordesc_np(error));
  }
  if (!map_file(program, file)) return false;
  if (!program.image.find(PT_INTERP) ||
      !program.image.holding(program.entry - program.image.bias, 1, PF_X)) {
    return fail(command.program, ": not a dynamically linked program");
  }
  program.absolute_path = real_path(file, command.program);
  allow_code_on_stack(program);
  describe_self(program, command);
  return describe_relaunch(program, command);
}

bool list_missing() {
  Vector<std::string_view> listed;
  for (Library* library : libraries.loaded) {
    library->relocations.all_of([&](const elf::Relocation& relocation) {
      const elf::Symbol* symbol = library->symbols.symbol(relocation.symbol());
      if (!symbol || elf::binding_of(*symbol) == STB_WEAK ||
          resolve(*library, Scope::of(*library), relocation)) {
        return true;
      }
      const std::string_view name = library->symbols.string(symbol->st_name);
      if (listed.contains(name)) return true;
      kernel::call(__NR_write, STDOUT_FILENO, name.data(), name.size());
      kernel::call(__NR_write, STDOUT_FILENO, "\n", 1);
      return listed.push(name);
    });
  }
  return !listed.empty();
}

}  // namespace bobbin::loader
