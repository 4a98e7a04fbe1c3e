#include "rt/process/start.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/auxv.h>

#include <bit>

#include "rt/base/export.h"
#include "rt/kernel/auxv.h"
#include "rt/kernel/errno.h"
#include "rt/kernel/fatal.h"
#include "rt/kernel/memory.h"

// A linker moves all names of a variable together only if one is strong and the others are weak.
#pragma GCC visibility push(default)
extern "C" {
char** __environ = nullptr;
char* __progname_full = nullptr;
char* __progname = nullptr;
void* __libc_stack_end = nullptr;
char __libc_single_threaded = 1;
[[gnu::weak]] std::uintptr_t __stack_chk_guard = 0;
[[gnu::weak, gnu::alias("__environ")]] extern char** environ;
[[gnu::weak, gnu::alias("__environ")]] extern char** _environ;
[[gnu::weak, gnu::alias("__progname_full")]] extern char* program_invocation_name;
[[gnu::weak, gnu::alias("__progname")]] extern char* program_invocation_short_name;
}
#pragma GCC visibility pop

namespace bobbin::process {
namespace {

// Random, but for a zero in its first byte, which stops a string from reading or writing past it.
std::uintptr_t make_canary(std::uintptr_t random_bytes) {
  unsigned char bytes[sizeof(std::uintptr_t)];
  __builtin_memcpy(bytes, reinterpret_cast<const void*>(random_bytes), sizeof bytes);
  bytes[0] = 0;
  return std::bit_cast<std::uintptr_t>(bytes);
}

}  // namespace

void read_initial_stack(std::uintptr_t* stack) {
  arguments.count = static_cast<int>(stack[0]);
  arguments.values = reinterpret_cast<char**>(stack + 1);
  arguments.environment = arguments.values + arguments.count + 1;
  kernel::auxiliary_vector = kernel::auxiliary_vector_of(stack);

  using kernel::auxiliary;
  kernel::page_size = auxiliary(AT_PAGESZ);
  kernel::executed_file = reinterpret_cast<const char*>(auxiliary(AT_EXECFN));
  kernel::platform = {make_canary(auxiliary(AT_RANDOM)), auxiliary(AT_HWCAP), auxiliary(AT_HWCAP2),
                      reinterpret_cast<const char*>(auxiliary(AT_PLATFORM))};
}

void publish_arguments() {
  __environ = arguments.environment;
  __libc_stack_end = arguments.values - 1;
  __stack_chk_guard = kernel::platform.canary;
  __progname_full = arguments.count > 0 ? arguments.values[0] : const_cast<char*>("");
  __progname = __progname_full;
  for (char* letter = __progname_full; *letter; ++letter) {
    if (*letter == '/') __progname = letter + 1;
  }
}

void run_constructors(std::span<const elf::Slot> functions) {
  for (const elf::Slot& function : functions) {
    reinterpret_cast<void (*)(int, char**, char**)>(function.value)(arguments.count,
                                                                    arguments.values, __environ);
  }
}

void run_destructors(std::span<const elf::Slot> functions) {
  for (std::size_t i = functions.size(); i-- > 0;)
    reinterpret_cast<void (*)()>(functions[i].value)();
}

void run_main(arch::Main main) { exit(main(arguments.count, arguments.values, __environ)); }

BOBBIN_EXPORT unsigned long getauxval(unsigned long type) noexcept {
  const kernel::AuxEntry* entry = kernel::find_auxiliary(type);
  if (!entry) kernel::fail(ENOENT);
  return entry ? entry->value : 0;
}

}  // namespace bobbin::process
