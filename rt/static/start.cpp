// Starting a static program: the whole job of a loader, for one image that the kernel has mapped.
#include "rt/process/start.h"

#include <linux/mman.h>

#include <algorithm>

#include "rt/base/export.h"
#include "rt/elf/relocations.h"
#include "rt/kernel/auxv.h"
#include "rt/kernel/fatal.h"
#include "rt/kernel/memory.h"
#include "rt/process/exit.h"
#include "rt/static/program.h"
#include "rt/thread/lifecycle.h"
#include "rt/tls/mapping.h"
#include "rt/tls/registry.h"

// The linker marks the ends of these tables.
#define LINKER_MARK [[gnu::weak, gnu::visibility("hidden")]] extern const
extern "C" {
LINKER_MARK bobbin::elf::Slot __preinit_array_start[], __preinit_array_end[];
LINKER_MARK bobbin::elf::Slot __init_array_start[], __init_array_end[];
LINKER_MARK bobbin::elf::Slot __fini_array_start[], __fini_array_end[];
LINKER_MARK bobbin::elf::Relocation __rela_iplt_start[], __rela_iplt_end[];
LINKER_MARK bobbin::elf::Relocation __rel_iplt_start[], __rel_iplt_end[];
LINKER_MARK std::byte __bobbin_constants_start[], __bobbin_constants_end[];
}

namespace bobbin::process {
namespace {

void require(bool succeeded, std::string_view problem) {
  if (succeeded) return;
  kernel::complain(problem);
  kernel::exit_process(127);
}

void set_up_tls() {
  program_tls = tls::Module::of(program_image);
  require(!program_tls.present() || tls::add_at_startup(program_tls), "more than 1 GiB of TLS");
  tls::finish_startup(false);
  require(thread::adopt_main_thread(tls::allocate_area()), "no memory for the main thread's TLS");
}

// Some linkers leave a static PIE with relocations that name its own symbols.
[[gnu::noinline]] void bind_own_symbols(const elf::Image& image,
                                        const elf::Relocations& relocations) {
  const elf::Symbol* symbols = nullptr;
  for (const elf::Relocation& relocation : relocations.data) {
    if (relocation.kind() != arch::Relocation::kAbsolute) continue;
    if (!symbols) symbols = image.from<elf::Symbol>(elf::Dynamic(image)[DT_SYMTAB]).data();
    const elf::Symbol& symbol = symbols[relocation.symbol()];
    const bool moves = symbol.st_shndx != SHN_UNDEF && symbol.st_shndx != SHN_ABS;
    elf::Slot& slot = elf::Slot::at(image.bias + relocation.vaddr);
    slot.value = (moves ? image.bias : 0) + symbol.st_value + addend_of(relocation, slot);
  }
}

// See rt/link/constants.ld, without which the range is empty. A strictly aligned variable can split
// it into several segments.
void protect_constants(int protection) {
  for (const elf::Segment& segment : program_image.segments) {
    const auto start = std::max<elf::Word>(address(__bobbin_constants_start),
                                           align_down(segment.p_vaddr, kernel::page_size));
    const auto end =
        std::min<elf::Word>(address(__bobbin_constants_end), segment.p_vaddr + segment.p_memsz);
    if (segment.p_type != PT_LOAD || start >= end) continue;
    require(kernel::protect(reinterpret_cast<void*>(start), end - start, protection),
            "cannot protect the relocated data");
  }
}

// An ifunc's resolver is the program's own code, so it runs last, with the thread pointer set.
void resolve_ifuncs(const elf::Relocations& relocations) {
  if (arch::describe_cpu) arch::describe_cpu(kernel::platform);
  relocations.all_of([](const elf::Relocation& relocation) {
    if (relocation.kind() != arch::Relocation::kIndirect) return true;
    elf::Slot& slot = elf::Slot::at(program_image.bias + relocation.vaddr);
    slot.value =
        arch::call_resolver(program_image.bias + addend_of(relocation, slot), kernel::platform);
    return true;
  });
}

// Not inlined, so that the compiler reads no global before `relocate_self` has made it right.
[[noreturn, gnu::noinline]] void start(std::uintptr_t* stack, arch::Main main,
                                       const elf::Image& image,
                                       const elf::Relocations& relocations) {
  program_image = image;
  read_initial_stack(stack);
  publish_arguments();
  set_up_tls();
  const bool writes_constants = !relocations.calls.empty();
  if (writes_constants) protect_constants(PROT_READ | PROT_WRITE);
  resolve_ifuncs(relocations);
  if (writes_constants) protect_constants(PROT_READ);
  tls::prepare(tls::Area::current());
  require(elf::protect_relro(image), "cannot protect the relocated data");

  exit_handlers.add([](void*, int) { run_destructors({__fini_array_start, __fini_array_end}); },
                    nullptr, nullptr);
  run_constructors({__preinit_array_start, __preinit_array_end});
  run_constructors({__init_array_start, __init_array_end});
  run_main(main);
}

}  // namespace
}  // namespace bobbin::process

// A program at a fixed address has only its ifuncs to relocate. rt/link/constants.ld sends it
// straight here, which leaves the code for the rest out of the file.
extern "C" [[noreturn]] void __bobbin_fixed_main(std::uintptr_t* stack, bobbin::arch::Main main) {
  using namespace bobbin;
  elf::Relocations ifuncs;
  ifuncs.calls = elf::kExplicitAddends ? std::span(__rela_iplt_start, __rela_iplt_end)
                                       : std::span(__rel_iplt_start, __rel_iplt_end);
  process::start(stack, main, elf::Image::at(elf::__ehdr_start), ifuncs);
}

void __bobbin_main(std::uintptr_t* stack, bobbin::arch::Main main) {
  using namespace bobbin;
  if (elf::__ehdr_start.e_type == ET_EXEC) __bobbin_fixed_main(stack, main);
  const elf::Image image = elf::Image::at(elf::__ehdr_start);
  const elf::Relocations relocations = elf::relocate_self(image);
  process::bind_own_symbols(image, relocations);
  process::start(stack, main, image, relocations);
}
