// The stub of near.h. It is one read-only segment, with no variable and nothing to relocate,
// because each further page would add microseconds to every start.
#include "loader/near.h"
#include "loader/headers.h"
#include "loader/mapper.h"
#include "rt/base/export.h"
#include "rt/kernel/auxv.h"
#include "rt/kernel/fatal.h"
#include "rt/process/start.h"

// A debugger looks for this in the interpreter, so the runtime calls this one. See debugger.h.
BOBBIN_EXPORT void _dl_debug_state() {}

// The compiler and the standard headers count on these two.
extern "C" void* memset(void* to, int byte, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) static_cast<char*>(to)[i] = static_cast<char>(byte);
  return to;
}

extern "C" std::size_t strlen(const char* text) {
  std::size_t length = 0;
  while (text[length] != '\0') ++length;
  return length;
}

namespace bobbin::loader {
namespace {

[[noreturn]] void refuse(std::string_view cause, std::string_view more = {}) {
  kernel::complain(cause, more);
  kernel::exit_process(127);
}

// The gap is as random as the kernel has made our own address, so it is fixed under a debugger. A
// program at a fixed address would give the runtime's away, so there the kernel chooses.
Word room_below(const elf::Image& program, std::size_t page_size) {
  if (program.bias <= kNear) return 0;
  return align_down(program.bias - reinterpret_cast<Word>(&_dl_debug_state) % kNear, page_size);
}

// Returns the runtime's entry point, or 0.
Word map_runtime(const char* path, const elf::Image& program, std::size_t page_size) {
  ElfFile file;
  const elf::Header& header = file.start.header;
  if (file.open(path) != 0 || is_foreign(header) || check_header(header, file.size())) return 0;
  elf::Image runtime = {0, file.segments_at_hand()};
  if (check_segments(runtime.segments, file.size(), page_size)) return 0;
  const bool mapped = Mapper(runtime, file, page_size).map(room_below(program, page_size));
  return mapped ? runtime.bias + header.e_entry : 0;
}

}  // namespace
}  // namespace bobbin::loader

void __bobbin_start(std::uintptr_t* stack) {
  using namespace bobbin;
  using namespace bobbin::loader;
  kernel::AuxEntry* const vector = kernel::auxiliary_vector_of(stack);
  const elf::Image program = elf::Image::at_segments(kernel::auxiliary(AT_PHDR, vector),
                                                     kernel::auxiliary(AT_PHNUM, vector));
  if (!program.find(PT_INTERP)) refuse("this is only a stub; the command is libbobbin.so");
  const std::string_view stub = program.interpreter();
  auto* path = static_cast<char*>(__builtin_alloca(stub.size() + 1));
  name_the_runtime(stub, path);
  const elf::Word entry = map_runtime(path, program, kernel::auxiliary(AT_PAGESZ, vector));
  if (entry == 0) refuse("cannot open or map the runtime, ", path);
  arch::enter_program(entry, stack);
}
