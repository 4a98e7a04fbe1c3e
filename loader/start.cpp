// Starting a dynamic program.
//
// The kernel maps the program and its interpreter, and jumps to that: to us, or to a stub that maps
// us (near.h). Nothing has been relocated and there is no thread pointer. In this order we:
//
//   1. relocate ourselves, as far as that needs no symbols
//   2. map every library that the program needs
//   3. lay out their TLS, and set the thread pointer
//   4. relocate everything, which needs the TLS offsets
//   5. copy the TLS images, which relocation may have changed
//   6. run the libraries' constructors, and jump to the program
//
// The program's `_start` soon calls back, and we run its own constructors and then main.
#include "rt/process/start.h"

#include "loader/batch.h"
#include "loader/command.h"
#include "loader/construct.h"
#include "loader/debugger.h"
#include "loader/environment.h"
#include "loader/error.h"
#include "loader/near.h"
#include "loader/search.h"
#include "loader/session.h"
#include "loader/unload.h"
#include "rt/base/export.h"
#include "rt/kernel/fatal.h"
#include "rt/process/exit.h"
#include "rt/thread/lifecycle.h"
#include "rt/tls/mapping.h"
#include "rt/tls/registry.h"

namespace bobbin::loader {
namespace {

using kernel::auxiliary;

// As a command we fail as `bobbin` does, and as an interpreter as glibc's does.
void require(bool succeeded, const Command& command) {
  if (succeeded) return;
  kernel::complain(last_error.view());
  kernel::exit_process(command.given ? 2 : 127);
}

elf::Image image_at(Word type) {
  return elf::Image::at(*reinterpret_cast<const elf::Header*>(auxiliary(type)));
}

// For the images that are mapped already.
Library* describe(const elf::Image& image, const char* path) {
  Library* library = create_library(path, "");
  if (library) library->image = image;
  return library && library->read_tables() ? library : nullptr;
}

// The dynamic section's page will be relocated. Reading it first would cost a second page fault.
void write_before_reading(const elf::Image& program) {
  const elf::Segment* dynamic = program.find(PT_DYNAMIC);
  if (!dynamic || dynamic->p_vaddr % alignof(int) != 0) return;
  if (!program.holding(dynamic->p_vaddr, sizeof(int), PF_W)) return;
  __atomic_fetch_add(reinterpret_cast<volatile int*>(program.bias + dynamic->p_vaddr), 0,
                     __ATOMIC_RELAXED);
}

bool describe_as_interpreter(const elf::Image& self) {
  const elf::Image program = elf::Image::at_segments(auxiliary(AT_PHDR), auxiliary(AT_PHNUM));
  write_before_reading(program);
  libraries.program = describe(program, "");
  if (!libraries.program) return false;
  libraries.program->entry = auxiliary(AT_ENTRY);
  const char* path = program.interpreter();
  if (auxiliary(AT_BASE) != self.bias) {
    libraries.stub = describe(image_at(AT_BASE), path);
    if (!libraries.stub) return false;
    auto* own_path = static_cast<char*>(__builtin_alloca(__builtin_strlen(path) + 1));
    name_the_runtime(path, own_path);
    path = own_path;
  }
  libraries.runtime = describe(self, path);
  return libraries.runtime != nullptr;
}

bool describe_as_command(const elf::Image& self, std::uintptr_t* stack, Command& command) {
  libraries.runtime = describe(self, kernel::executed_file);
  libraries.program = create_library("", "");
  return libraries.runtime && libraries.program && take_command(stack, command) &&
         map_program(*libraries.program, command);
}

// A preloaded library counts as the program's first need. One that fails is skipped, as in glibc.
[[gnu::noinline]] void preload(Batch& batch, std::string_view name) {
  if (name.empty()) return;
  Path path;
  Library* library = batch.find(path.add(name).c_str(), *libraries.program);
  if (!library || !libraries.program->needs.push(library)) {
    kernel::complain("a library cannot be preloaded, and is ignored: ", last_error.view());
  }
}

bool map_libraries(Batch& batch, const Command& command) {
  Library& program = *libraries.program;
  if (!configure_search() || !batch.adopt(program)) return false;
  // The vDSO and the stub are in no scope, but unwinders and debuggers must be able to find them.
  if (libraries.stub && !batch.adopt(*libraries.stub)) return false;
  if (auxiliary(AT_SYSINFO_EHDR) != 0) {
    Library* vdso = describe(image_at(AT_SYSINFO_EHDR), kVdsoName);
    if (vdso && !batch.adopt(*vdso)) return false;
  }
  for (const char* name : command.preloads) preload(batch, name);
  any_item(setting("LD_PRELOAD="), ": ", [&](std::string_view name) {
    preload(batch, name);
    return false;
  });
  if (!batch.add_dependencies()) return false;
  // We are always there, even for a program that does not ask for a C library.
  if (!libraries.loaded.contains(libraries.runtime)) {
    if (!batch.adopt(*libraries.runtime)) return false;
    if (!program.needs.push(libraries.runtime)) return out_of_memory();
  }
  if (!batch.arrange(program)) return false;
  for (Library* library : program.scope) {
    library->resident = true;
    if (!libraries.global.push(library)) return out_of_memory();
  }
  return true;
}

bool set_up_tls() {
  for (Library* library : libraries.loaded) {
    if (library->tls.present() && !tls::add_at_startup(library->tls)) {
      return fail(library->name(), ": too much TLS: the limits are ", tls::kMaxModules,
                  " modules and ", tls::kMaxBlockSize, " bytes");
    }
  }
  tls::finish_startup(true);
  tls::Area* area = tls::map_area(0, 0);
  if (!area && tls::shrink_areas(0)) area = tls::map_area(0, 0);
  return thread::adopt_main_thread(area) || fail("no memory for the main thread's TLS");
}

void load(const Command& command) {
  Batch batch(0);
  require(map_libraries(batch, command), command);
  if (command.list_missing) kernel::exit_process(list_missing() ? 1 : 0);
  require(set_up_tls(), command);
  const Session session;
  require(batch.link(true), command);
  process::publish_arguments();
  tls::prepare(tls::Area::current());
  introduce_to_debugger();
  require(batch.commit(), command);
}

void construct_libraries() {
  const Library& program = *libraries.program;
  process::run_constructors(program.early_constructors);
  const Session session;
  for (Library* library : program.order) {
    if (library != &program) construct(*library);
  }
}

// Not inlined, so that the compiler reads no global before `relocate_self` has made it right.
[[noreturn, gnu::noinline]] void start(std::uintptr_t* stack, const elf::Image& self) {
  process::read_initial_stack(stack);
  Command command;
  command.given = auxiliary(AT_PHDR) == address(self.segments.data());
  require(command.given ? describe_as_command(self, stack, command) : describe_as_interpreter(self),
          command);
  load(command);
  construct_libraries();
  arch::enter_program(libraries.program->entry, stack);
}

// Registered here, the finalisers run after the exit handlers of the program's own constructors.
[[noreturn]] void run_program(arch::Main main) {
  process::exit_handlers.add(finalize_at_exit, nullptr, nullptr);
  {
    const Session session;
    construct(*libraries.program);
  }
  process::run_main(main);
}

}  // namespace

// What glibc's crt1.o calls.
BOBBIN_EXPORT void __libc_start_main(void* a, void* b, void* c, void* d, void* e, void* f) {
  run_program(arch::main_among({a, b, c, d, e, f}));
}

}  // namespace bobbin::loader

void __bobbin_start(std::uintptr_t* stack) {
  using namespace bobbin;
  const elf::Image self = elf::Image::at(elf::__ehdr_start);
  elf::relocate_self(self);
  loader::start(stack, self);
}

void __bobbin_main(std::uintptr_t* /*stack*/, bobbin::arch::Main main) {
  bobbin::loader::run_program(main);
}
