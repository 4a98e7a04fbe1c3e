#include "toolchain/driver/elf_file.h"

#include <gelf.h>

#include <array>
#include <cstring>

#include "toolchain/support/error.h"

namespace bobbin::toolchain {
namespace {

std::string first_bytes(const Descriptor& file) {
  std::array<char, SELFMAG> bytes{};
  const ssize_t count = pread(file.get(), bytes.data(), bytes.size(), 0);
  return {bytes.data(), count > 0 ? static_cast<std::size_t>(count) : 0};
}

Elf* begin_reading(const Descriptor& file) {
  static const unsigned version = elf_version(EV_CURRENT);
  return version != EV_NONE ? elf_begin(file.get(), ELF_C_READ_MMAP, nullptr) : nullptr;
}

Elf* open_elf(const Descriptor& file, const fs::path& path) {
  const std::string start = first_bytes(file);
  if (start.empty()) fail("{}: is empty", path.string());
  if (start.starts_with("#!")) fail("{}: is a script, not an ELF file", path.string());
  if (start.starts_with("/*"))
    fail("{}: is text or a linker script, not an ELF file", path.string());
  if (start != ELFMAG) fail("{}: is not an ELF file", path.string());
  return begin_reading(file);
}

Elf_Data* contents(Elf* elf, const GElf_Phdr& segment, Elf_Type type) {
  return elf_getdata_rawchunk(elf, static_cast<int64_t>(segment.p_offset), segment.p_filesz, type);
}

bool has_abi_tag(Elf_Data* notes) {
  GElf_Nhdr note;
  std::size_t name = 0;
  std::size_t value = 0;
  for (std::size_t at = 0; (at = gelf_getnote(notes, at, &note, &name, &value)) != 0;) {
    const std::string_view owner(static_cast<const char*>(notes->d_buf) + name, note.n_namesz);
    if (note.n_type == NT_GNU_ABI_TAG && owner.starts_with(ELF_NOTE_GNU)) return true;
  }
  return false;
}

bool is_marked_pie(Elf_Data* dynamic) {
  GElf_Dyn entry;
  for (int index = 0; gelf_getdyn(dynamic, index, &entry) != nullptr; ++index) {
    if (entry.d_tag == DT_FLAGS_1) return (entry.d_un.d_val & DF_1_PIE) != 0;
  }
  return false;
}

// The first section of a type, and the way to its strings.
struct Table {
  Table(Elf* file, Elf64_Word type) : elf(file) {
    for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf, section)) != nullptr;) {
      if (gelf_getshdr(section, &header) != nullptr && header.sh_type == type) {
        data = elf_getdata(section, nullptr);
        break;
      }
    }
  }
  std::string string_at(std::size_t offset) const {
    const char* text = elf_strptr(elf, header.sh_link, offset);
    return text != nullptr ? text : "";
  }

  Elf* elf;
  GElf_Shdr header{};
  Elf_Data* data = nullptr;
};

}  // namespace

bool ElfFile::looks_like_one(const fs::path& path) {
  try {
    return first_bytes(open_file(path)) == ELFMAG;
  } catch (const Error&) {
    return false;
  }
}

ElfFile::ElfFile(const fs::path& path)
    : file_(open_file(path)), elf_(open_elf(file_, path), elf_end) {
  GElf_Ehdr header;
  if (gelf_getehdr(handle(), &header) == nullptr) {
    fail("{}: its ELF header is cut short or damaged", path.string());
  }
  target_ = target_of_elf(header.e_ident, header.e_machine);
  if (target_ == nullptr) {
    fail("{}: is for a machine that Bobbin does not support (ELF machine {}, {}-bit, {}-endian)",
         path.string(), header.e_machine, header.e_ident[EI_CLASS] == ELFCLASS64 ? 64 : 32,
         header.e_ident[EI_DATA] == ELFDATA2MSB ? "big" : "little");
  }
  if (header.e_type == ET_REL) return;
  if (header.e_type != ET_EXEC && header.e_type != ET_DYN) {
    fail("{}: is not a program, a library or an object file", path.string());
  }
  kind_ = header.e_type == ET_EXEC ? ElfKind::kStaticProgram : ElfKind::kLibrary;
  read_segments(path);
  if (!interpreter_.empty()) kind_ = ElfKind::kDynamicProgram;
}

void ElfFile::read_segments(const fs::path& path) {
  std::size_t file_size = 0;
  const char* bytes = elf_rawfile(handle(), &file_size);
  std::size_t count = 0;
  if (elf_getphdrnum(handle(), &count) != 0 || count == 0) {
    fail("{}: its program headers are missing, cut short or damaged", path.string());
  }
  for (std::size_t index = 0; index < count; ++index) {
    GElf_Phdr segment;
    if (gelf_getphdr(handle(), static_cast<int>(index), &segment) == nullptr ||
        (segment.p_filesz != 0 &&
         (segment.p_offset > file_size || segment.p_filesz > file_size - segment.p_offset))) {
      fail("{}: is cut short or damaged: segment {} lies outside the file", path.string(), index);
    }
    if (segment.p_type == PT_LOAD || segment.p_type == PT_TLS) {
      if (segment.p_filesz > segment.p_memsz || (segment.p_align & (segment.p_align - 1)) != 0) {
        fail("{}: is damaged: segment {} has an impossible size or alignment", path.string(),
             index);
      }
    } else if (segment.p_type == PT_INTERP && segment.p_filesz != 0) {
      const char* text = bytes + segment.p_offset;
      interpreter_.assign(text, strnlen(text, segment.p_filesz));
    } else if (segment.p_type == PT_NOTE) {
      has_glibc_start_ |= has_abi_tag(contents(handle(), segment, ELF_T_NHDR));
    } else if (segment.p_type == PT_DYNAMIC) {
      if (is_marked_pie(contents(handle(), segment, ELF_T_DYN))) kind_ = ElfKind::kStaticProgram;
    }
  }
}

std::vector<DynamicSymbol> ElfFile::dynamic_symbols() const {
  const Table table(handle(), SHT_DYNSYM);
  std::vector<DynamicSymbol> symbols;
  GElf_Sym symbol;
  for (int index = 1; gelf_getsym(table.data, index, &symbol) != nullptr; ++index) {
    const int type = GELF_ST_TYPE(symbol.st_info);
    symbols.push_back({table.string_at(symbol.st_name), symbol.st_shndx != SHN_UNDEF,
                       type == STT_FUNC || type == STT_GNU_IFUNC});
  }
  return symbols;
}

Strings archive_symbols(const fs::path& path) {
  const Descriptor file = open_file(path);
  const std::unique_ptr<Elf, int (*)(Elf*)> archive(begin_reading(file), elf_end);
  const Elf_Arsym* symbol = elf_getarsym(archive.get(), nullptr);
  if (symbol == nullptr) fail("{}: {}", path.string(), elf_errmsg(-1));
  Strings names;
  for (; symbol->as_name != nullptr; ++symbol) names.emplace_back(symbol->as_name);
  return names;
}

}  // namespace bobbin::toolchain
