#include "loader/relocate_tls.h"

#include "loader/error.h"
#include "rt/base/watcher.h"
#include "rt/tls/registry.h"

namespace bobbin::loader {
namespace {

using Kind = arch::Relocation;

// The flag DF_STATIC_TLS is not reliable, and would be on the library that asks, not on the one
// that defines. The relocations tell the truth.
void find_initial_exec(Library& library) {
  library.relocations.all_of([&](const elf::Relocation& relocation) {
    if (is_initial_exec(relocation.kind()) && library.symbols.symbol(relocation.symbol())) {
      const Definition found = resolve(library, Scope::of(library), relocation);
      if (found) found.library->needs_fixed_tls = true;
    }
    return true;
  });
}

bool admit(Library& library) {
  if (watcher::placing_tls) watcher::placing_tls(library);
  const tls::Segment& segment = library.tls.segment;
  switch (tls::admit(library.tls, library.needs_fixed_tls)) {
    case tls::Admission::kAdmitted:
      return true;
    case tls::Admission::kTooManyModules:
      return fail(library.name(), ": cannot load more than ", tls::registry.max_modules,
                  " libraries with TLS at once");
    case tls::Admission::kOverAligned:
      return fail(library.name(), ": its initial-exec TLS is aligned to ", segment.align,
                  " bytes, but the limit is ", tls::registry.alignment);
    case tls::Admission::kNoRoom:
      break;
  }
  const std::size_t room = tls::registry.reserve.initial_exec_room();
  return fail(library.name(), ": cannot allocate memory in static TLS block: it needs ",
              segment.size, " bytes of initial-exec TLS, and ", room, " of ",
              tls::quotas_for(arch::kTarget.bits).initial_exec, " are free",
              segment.size > room ? "" : ", but not in one piece or not within the address space");
}

bool write_descriptor(Library& library, Word* slot, const tls::Module* module, Word offset) {
  if (!module) {
    arch::write_descriptor(slot, arch::bobbin_descriptor_undefined, offset);
  } else if (module->has_fixed_offset()) {
    arch::write_descriptor(slot, arch::bobbin_descriptor_constant,
                           static_cast<Word>(module->offset) + offset);
  } else {
    auto& arguments = library.descriptor_arguments;
    auto* index = arguments.reserve(arguments.size() + 1) ? kernel::create<tls::Index>() : nullptr;
    if (!index || !arguments.push(index)) return out_of_memory();
    *index = {module->id, offset};
    arch::write_descriptor(slot, arch::bobbin_descriptor_dtv, address(index));
  }
  return true;
}

}  // namespace

bool place_tls(std::span<Library* const> batch) {
  bool any = false;
  for (const Library* library : batch) any |= library->tls.present();
  if (!any) return true;
  for (Library* library : batch) find_initial_exec(*library);
  for (Library* library : batch) {
    if (library->tls.present() && !admit(*library)) return false;
  }
  return true;
}

bool relocate_tls(Library& library, const elf::Relocation& relocation, Definition definition) {
  const Kind kind = relocation.kind();
  const tls::Module* module = definition ? &definition.library->tls : nullptr;
  if (module && !module->present()) {
    if (definition.symbol->st_size != 0) {
      return fail(library.name(), ": a TLS relocation refers to ", definition.library->name(),
                  ", which has no TLS");
    }
    module = nullptr;  // a variable of no size needs no block, and any address will do
  }
  elf::Slot& slot = elf::Slot::at(library.image.bias + relocation.vaddr);
  const Word value = definition ? definition.symbol->st_value : 0;

  if (kind == Kind::kTlsModule) {
    slot.value = module ? module->id : 0;  // entry 0 of a DTV is null
  } else if (kind == Kind::kTlsBlockOffset) {
    const Word addend = elf::kExplicitAddends ? addend_of(relocation, slot) : 0;
    slot.value = value + addend - tls::kAbi.dtv_bias;
  } else if (kind == Kind::kTlsDescriptor) {
    if (relocation.vaddr % sizeof(Word) != 0) return fail(library.name(), ": damaged descriptor");
    auto* words = reinterpret_cast<Word*>(library.image.bias + relocation.vaddr);
    const Word addend = elf::kExplicitAddends
                            ? addend_of(relocation, slot)
                            : arch::descriptor_addend(words, relocation.symbol() != 0);
    return write_descriptor(library, words, module, value + addend);
  } else if (module) {
    if (!module->has_fixed_offset()) {
      return fail(library.name(), ": it reaches the TLS of ", definition.library->name(),
                  " by initial-exec, but those ", module->segment.size,
                  " bytes were loaded earlier without a fixed offset; load the two together");
    }
    const Word offset = static_cast<Word>(module->offset) + value;
    slot.value = addend_of(relocation, slot) + (kind == Kind::kTpOffset ? offset : -offset);
  }
  return true;
}

}  // namespace bobbin::loader
