// A second way into the most used string functions, for processors without AVX-512.
//
// A function's own body holds its AVX-512 code, and reaches the AVX2 code by two jumps, which is a
// third of a short call. An entry here holds the AVX2 code, and the loader binds calls to it. That
// rests on a guess, since `cpuid` is too dear to ask at start-up (vectors.h). So an entry still
// tests the width, and is right on any processor.
#include <elf.h>

#include "rt/kernel/auxv.h"
#include "rt/libc/string/compare.h"
#include "rt/libc/string/move.h"
#include "rt/libc/string/scan.h"
#include "rt/libc/string/terminated.h"

// Only their addresses matter, and <string.h> would overload some of them.
#define FUNCTION(name) extern "C" void name##_code() asm(#name)
FUNCTION(memchr);
FUNCTION(memcmp);
FUNCTION(memmove);
FUNCTION(memset);
FUNCTION(strchr);
FUNCTION(strcmp);
FUNCTION(strcpy);
FUNCTION(strlen);
FUNCTION(strncmp);
FUNCTION(strnlen);

namespace bobbin::arch {
namespace {

// C passes a character as an int.
char narrow(int character) { return static_cast<char>(character); }
auto narrow(auto other) { return other; }

template <class Job, class... Arguments>
[[BOBBIN_AVX2, gnu::flatten, gnu::aligned(64)]] auto enter_avx2(Arguments... arguments) {
  if (vector_size.load(std::memory_order_relaxed) != kAvx2Size) [[unlikely]] {
    return run_sse2<Job>(narrow(arguments)...);
  }
  return Job::template run<Avx2Lanes<char>>(narrow(from_here(arguments))...);
}

// `xgetbv` does not trap, but is illegal unless the kernel uses XSAVE. The size of a signal's frame
// tells: Linux gives 1440 bytes without XSAVE, and from 1776 with the registers of AVX.
bool likely_has_only_avx2() {
  constexpr std::uintptr_t kFrameWithAvx = 1776;
  return kernel::auxiliary(AT_MINSIGSTKSZ) >= kFrameWithAvx &&
         (saved_state() & (kAvxState | kAvx512State)) == kAvxState;
}

}  // namespace

std::uintptr_t direct_entry(std::uintptr_t function) {
  using namespace string;
  using Text = const char*;
  using std::size_t;
  const auto pair = [](auto* usual, auto* direct) {
    return std::pair(reinterpret_cast<std::uintptr_t>(usual),
                     reinterpret_cast<std::uintptr_t>(direct));
  };
  for (const auto& [usual, direct] : {
           pair(memchr_code, enter_avx2<Find, Text, int, size_t>),
           pair(memcmp_code, enter_avx2<Compare, Text, Text, size_t>),
           pair(memmove_code, enter_avx2<Move, char*, Text, size_t>),
           pair(memset_code, enter_avx2<Fill, char*, int, size_t>),
           pair(strchr_code, enter_avx2<FindInString, Text, int>),
           pair(strcmp_code, enter_avx2<CompareStrings<Exactly>, Text, Text>),
           pair(strcpy_code, enter_avx2<CopyString<false>, char*, Text>),
           pair(strlen_code, enter_avx2<Length, Text>),
           pair(strncmp_code, enter_avx2<CompareStrings<Exactly>, Text, Text, size_t>),
           pair(strnlen_code, enter_avx2<BoundedLength, Text, size_t>),
       }) {
    if (function == usual) return likely_has_only_avx2() ? direct : usual;
  }
  return function;
}

}  // namespace bobbin::arch
