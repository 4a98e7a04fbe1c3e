// A trap is called with the missing function's arguments, so only its address can say which one it
// is. There is a fixed stock of them, each of which knows its own number.
#include "loader/missing.h"

#include "rt/base/export.h"
#include "rt/base/text.h"
#include "rt/kernel/fatal.h"

extern "C" [[noreturn]] void __bobbin_missing(const char* name);

namespace bobbin::loader {
namespace {

constexpr std::size_t kTraps = 512;

struct Trap {
  const Library* library;
  const char* name;
  bool from_glibc;
};

// The last is for everything after the stock has run out.
BOBBIN_SPARSE constinit Trap traps[kTraps] = {};
constinit std::size_t traps_end = 0;

[[noreturn, gnu::noinline]] void spring(std::size_t number) {
  const Trap& trap = traps[number];
  if (trap.from_glibc) __bobbin_missing(trap.name);
  Message message;
  if (trap.library) {
    message.add("symbol lookup error: ", trap.library->name(), ": undefined symbol: ", trap.name);
  } else {
    message.add("the program called one of more than ", kTraps - 1,
                " functions that nothing defines; `bobbin run --missing` lists them");
  }
  kernel::complain(message.view());
  kernel::exit_process(127);
}

template <std::size_t kNumber>
[[gnu::cold]] void trap() {
  spring(kNumber);
}

// A search, because an array of addresses would need relocating in every process.
template <std::size_t kFirst, std::size_t kCount>
[[gnu::always_inline]] inline Word address_of_trap(std::size_t number) {
  if constexpr (kCount == 1) {
    return reinterpret_cast<Word>(&trap<kFirst>);
  } else {
    constexpr std::size_t kHalf = kCount / 2;
    return number < kFirst + kHalf ? address_of_trap<kFirst, kHalf>(number)
                                   : address_of_trap<kFirst + kHalf, kHalf>(number);
  }
}

}  // namespace

Word trap_for(const Library& library, const char* name, bool from_glibc) {
  std::size_t number = 0;
  while (number < kTraps - 1 && traps[number].library) ++number;
  if (number < kTraps - 1) traps[number] = {&library, name, from_glibc};
  if (number >= traps_end) traps_end = number + 1;
  return address_of_trap<0, kTraps>(number);
}

void release_traps(const Library& library) {
  for (Trap& trap : std::span(traps, traps_end)) {
    if (trap.library == &library) trap = {};
  }
}

}  // namespace bobbin::loader
