// There are two passes. The first writes all that needs only addresses. The second runs ifunc
// resolvers, which are the libraries' own code, and makes copy relocations, which read their data.
#include "loader/relocate.h"

#include "arch/vectors.h"
#include "loader/error.h"
#include "loader/mapping.h"
#include "loader/missing.h"
#include "loader/relocate_tls.h"
#include "rt/kernel/auxv.h"

namespace bobbin::loader {
namespace {

using Kind = arch::Relocation;
using elf::Slot;

struct Postponed {
  Library* library;
  const elf::Relocation* relocation;
  Definition definition;
};

// S + A, or what else the kind makes of them.
void write_address(const Library& library, const elf::Relocation& relocation, Word target) {
  Slot& slot = Slot::at(library.image.bias + relocation.vaddr);
  const Kind kind = relocation.kind();
  // With REL, a GOT slot holds the linker's guess, which is no addend.
  const bool has_addend = elf::kExplicitAddends || (kind != Kind::kGotSlot && kind != Kind::kCall);
  slot.value = target + (has_addend ? addend_of(relocation, slot) : 0) -
               (kind == Kind::kPcRelative ? address(&slot) : 0);
}

class FirstPass {
 public:
  FirstPass(Library& library, bool lazy, Vector<Postponed>& postponed)
      : library_(library),
        scope_(Scope::of(library)),
        postponed_(postponed),
        lazy_(lazy && !library.dynamic.find(DT_BIND_NOW) &&
              !(library.dynamic[DT_FLAGS] & DF_BIND_NOW) &&
              !(library.dynamic[DT_FLAGS_1] & DF_1_NOW)),
        text_(library.dynamic.find(DT_TEXTREL) || (library.dynamic[DT_FLAGS] & DF_TEXTREL)) {}

  bool run() {
    if (text_ && !set_text_writable(library_, true)) return false;
    // The runtime has made its own relative relocations already.
    const bool relative = &library_ != libraries.runtime;
    const Word bias = library_.image.bias;
    const auto packed = [&](Word vaddr) {
      if (!can_write(vaddr, sizeof(Word))) return false;
      Slot::at(bias + vaddr).value += bias;
      return true;
    };
    const auto plain = [&](const elf::Relocation& relocation) {
      if (relocation.kind() != Kind::kRelative)
        return bind_to_self(relocation) || apply(relocation);
      if (!can_write(relocation.vaddr, sizeof(Word))) return false;
      Slot& slot = Slot::at(bias + relocation.vaddr);
      if (relative) slot.value = bias + addend_of(relocation, slot);
      return true;
    };
    return (!relative || library_.relocations.all_packed(packed)) &&
           library_.relocations.all_of(plain) && (!text_ || set_text_writable(library_, false));
  }

 private:
  bool can_write(Word vaddr, Word size) {
    if (writable_.holds(vaddr, size)) return true;
    const elf::Segment* segment =
        library_.image.holding(vaddr, size, text_ ? PF_R | PF_W | PF_X : PF_W);
    if (!segment) return fail(library_.name(), ": a relocation lies outside the writable segments");
    writable_ = {segment->p_vaddr, segment->p_vaddr + segment->p_memsz};
    return true;
  }

  bool postpone(const elf::Relocation& relocation, Definition definition) {
    return postponed_.push({&library_, &relocation, definition}) || out_of_memory();
  }

  // A short cut for the commonest case: the address of one of the library's own plain symbols.
  bool bind_to_self(const elf::Relocation& relocation) {
    // Symbols come in no order, and waiting for each would be the slowest step.
    const std::size_t ahead = library_.relocations.symbol_ahead_of(relocation);
    __builtin_prefetch(library_.symbols.symbol(ahead));
    __builtin_prefetch(library_.symbols.stored_hash(ahead));

    const Kind kind = relocation.kind();
    const Definition own = {&library_, library_.symbols.symbol(relocation.symbol())};
    if ((kind != Kind::kAbsolute && kind != Kind::kGotSlot && kind != Kind::kCall) || !own.symbol ||
        own.symbol->st_shndx == SHN_UNDEF || own.type() == STT_GNU_IFUNC ||
        !writable_.holds(relocation.vaddr, sizeof(Word)) ||
        !surely_binds_to_itself(library_, scope_, relocation.symbol(), *own.symbol)) {
      return false;
    }
    write_address(library_, relocation, own.address());
    return true;
  }

  [[gnu::noinline]] bool apply(const elf::Relocation& relocation) {
    const Kind kind = relocation.kind();
    if (kind == Kind::kNone) return true;
    if (kind == Kind::kUnknown) {
      return fail(library_.name(), ": unexpected relocation type ", relocation.type());
    }
    if (kind == Kind::kIndirect) return postpone(relocation, {});
    const Word size = (kind == Kind::kTlsDescriptor ? 2 : 1) * sizeof(Word);
    if (kind != Kind::kCopy && !can_write(relocation.vaddr, size)) return false;

    const elf::Symbol* wanted = library_.symbols.symbol(relocation.symbol());
    if (!wanted) return fail(library_.name(), ": a relocation names a symbol that does not exist");
    // Linkers sort relocations by symbol, so the last answer often serves again.
    if (wanted != last_wanted_ || kind != last_kind_) {
      last_ = resolve(library_, scope_, relocation);
      last_wanted_ = wanted;
      last_kind_ = kind;
      if (last_ && !record_use(library_, *last_.library)) return false;
    }
    if (!last_ && elf::binding_of(*wanted) != STB_WEAK) return bind_to_trap(relocation, *wanted);
    if (is_tls(kind)) return relocate_tls(library_, relocation, last_);
    if (kind == Kind::kCopy) return !last_ || postpone(relocation, last_);
    if (last_ && last_.type() == STT_GNU_IFUNC && last_.symbol->st_shndx != SHN_UNDEF) {
      return postpone(relocation, last_);
    }
    Word target = last_ && relocation.symbol() != 0 ? last_.address() : 0;
    if (arch::direct_entry && kind == Kind::kCall && last_.library == libraries.runtime) {
      target = arch::direct_entry(target);
    }
    write_address(library_, relocation, target);
    return true;
  }

  bool bind_to_trap(const elf::Relocation& relocation, const elf::Symbol& wanted) {
    const char* name = library_.symbols.string(wanted.st_name);
    const char* version = library_.versions.name_of(relocation.symbol());
    const bool call = relocation.kind() == Kind::kCall;
    const bool from_glibc = version && std::string_view(version).starts_with("GLIBC_");
    const bool function = call || (elf::type_of(wanted) == STT_FUNC && !is_tls(relocation.kind()) &&
                                   relocation.kind() != Kind::kCopy);
    if (from_glibc ? !function : !(call && lazy_)) {
      return fail(library_.name(), ": undefined symbol: ", name, version ? ", version " : "",
                  version ? version : "", from_glibc ? " (Bobbin does not provide it)" : "");
    }
    if (call && lazy_ && !library_.unbound.push(&relocation)) return out_of_memory();
    write_address(library_, relocation, trap_for(library_, name, from_glibc));
    return true;
  }

  Library& library_;
  const Scope scope_;
  Vector<Postponed>& postponed_;
  const bool lazy_;
  const bool text_;
  elf::Extent writable_ = {};
  const elf::Symbol* last_wanted_ = nullptr;
  Kind last_kind_ = Kind::kNone;
  Definition last_;
};

// The executable has set aside room for a library's variable, and everybody will use that.
bool copy_variable(const Library& library, const elf::Relocation& relocation, Definition source) {
  const Word room = library.symbols.symbol(relocation.symbol())->st_size;
  const Word size = room < source.symbol->st_size ? room : source.symbol->st_size;
  if (!library.image.holding(relocation.vaddr, size, PF_W) ||
      !source.library->image.holding(source.address() - source.library->image.bias, size, PF_R)) {
    return fail(library.name(), ": damaged copy relocation");
  }
  __builtin_memcpy(reinterpret_cast<void*>(library.image.bias + relocation.vaddr),
                   reinterpret_cast<const void*>(source.address()), size);
  return true;
}

bool second_pass(const Postponed& postponed) {
  const auto& [library, relocation, definition] = postponed;
  if (relocation->kind() == Kind::kCopy) return copy_variable(*library, *relocation, definition);
  if (!library->image.holding(relocation->vaddr, sizeof(Word), PF_W)) {
    return fail(library->name(), ": an ifunc relocation lies outside the writable segments");
  }
  Slot& slot = Slot::at(library->image.bias + relocation->vaddr);
  const elf::Image& owner = definition ? definition.library->image : library->image;
  const Word resolver =
      definition ? definition.address() : owner.bias + addend_of(*relocation, slot);
  if (!owner.holding(resolver - owner.bias, 1, PF_X)) {
    return fail(library->name(), ": an ifunc resolver lies outside the code");
  }
  const Word chosen = arch::call_resolver(resolver, kernel::platform);
  if (definition) {
    write_address(*library, *relocation, chosen);
  } else {
    slot.value = chosen;
  }
  return true;
}

// Only glibc's own libraries, such as libm, read its private description of the processor.
bool reads_cpu_features(const Library& library) {
  for (const Versions::Version& version : library.versions.all()) {
    if (version.file && std::string_view(version.name) == "GLIBC_PRIVATE") return true;
  }
  return false;
}

}  // namespace

bool relocate(std::span<Library* const> batch, bool lazy) {
  static constinit bool cpu_described = false;
  Vector<Postponed> postponed;
  bool ok = true;
  for (Library* library : batch) ok = ok && FirstPass(*library, lazy, postponed).run();
  for (const Library* library : batch) {
    if (ok && !cpu_described && arch::describe_cpu && reads_cpu_features(*library)) {
      arch::describe_cpu(kernel::platform);
      cpu_described = true;
    }
  }
  for (const Postponed& each : postponed) ok = ok && second_pass(each);
  postponed.release();
  return ok;
}

void retry_unbound(Library& library, const Scope& scope) {
  // A lazy library's call slots are outside its RELRO segment, unless the file is damaged.
  const elf::Segment* relro = library.image.find(PT_GNU_RELRO);
  library.unbound.erase_if([&](const elf::Relocation* relocation) {
    if (relro && relocation->vaddr - relro->p_vaddr < relro->p_memsz) return true;
    const Definition found = resolve(library, scope, *relocation);
    if (!found || !record_use(library, *found.library)) return false;
    if (found.type() == STT_GNU_IFUNC) return second_pass({&library, relocation, found});
    write_address(library, *relocation, found.address());
    return true;
  });
}

}  // namespace bobbin::loader
