// <execinfo.h>: the return addresses on the stack, and names for them.
//
// Crash handlers call these, so only backtrace_symbols uses malloc. Not even the first backtrace
// does, although it may have to load the unwinder.
#include <execinfo.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/uio.h>

#include <array>
#include <cinttypes>
#include <span>
#include <string_view>

#include "rt/base/align.h"
#include "rt/base/export.h"
#include "rt/kernel/call.h"
#include "rt/process/code_place.h"
#include "rt/thread/libraries.h"

namespace bobbin::process {
namespace {

// `last_frame` must not be the third word. If it is, ppc64le's libgcc takes this for glibc's own
// structure, and writes through it.
struct Trace {
  void** addresses;
  std::uintptr_t last_frame;
  int room;
  int count = -1;  // the first frame is that of backtrace itself
};

_Unwind_Reason_Code note_frame(_Unwind_Context* context, void* state) {
  Trace& trace = *static_cast<Trace*>(state);
  void* code = reinterpret_cast<void*>(_Unwind_GetIP(context));
  const std::uintptr_t frame = loader::unwinder().frame_address(context);
  // The outermost frame returns to null or, on some targets, to itself.
  const bool again =
      trace.count > 0 && frame == trace.last_frame && code == trace.addresses[trace.count - 1];
  if (!code || again) return _URC_END_OF_STACK;
  if (trace.count >= 0) trace.addresses[trace.count] = code;
  trace.last_frame = frame;
  return ++trace.count == trace.room ? _URC_END_OF_STACK : _URC_NO_REASON;
}

// "file(symbol+0x1a) [0x401a]", or only the last part, in pieces. Tools parse this form.
class Description {
 public:
  Description(const void* code, const char* gap) : place_(loader::place_of(code)) {
    int used = 0;
    if (place_.file) {
      used = snprintf(numbers_, sizeof numbers_, "+0x%" PRIxPTR ")%s", place_.offset, gap);
    }
    snprintf(numbers_ + used, sizeof numbers_ / 2, "[0x%" PRIxPTR "]", address(code));
  }

  std::array<std::string_view, 4> pieces() const {
    return {place_.file ? place_.file : "", place_.file ? "(" : "", place_.symbol, numbers_};
  }

 private:
  loader::CodePlace place_;
  char numbers_[48];
};

}  // namespace

BOBBIN_EXPORT int backtrace(void** addresses, int room) {
  if (room <= 0) return 0;
  Trace trace = {addresses, 0, room};
  loader::unwinder().backtrace(note_frame, &trace);
  return trace.count < 0 ? 0 : trace.count;
}

// One block holds the pointers and then the strings. Each address is described only once, since
// another thread may load a library meanwhile.
BOBBIN_EXPORT char** backtrace_symbols(void* const* addresses, int count) noexcept {
  const auto lines = static_cast<std::size_t>(count < 0 ? 0 : count);
  std::size_t used = lines * sizeof(char*);
  std::size_t capacity = used + 1;
  auto* block = static_cast<char*>(malloc(capacity));
  for (std::size_t i = 0; block && i < lines; ++i) {
    const Description description(addresses[i], " ");
    std::size_t end = used + 1;
    for (const std::string_view piece : description.pieces()) end += piece.size();
    if (end > capacity) {
      capacity = 2 * end;
      auto* larger = static_cast<char*>(realloc(block, capacity));
      if (!larger) free(block);
      block = larger;
      if (!block) break;
    }
    for (const std::string_view piece : description.pieces()) {
      for (const char letter : piece) block[used++] = letter;
    }
    block[used++] = '\0';
  }
  if (!block) return nullptr;
  char* next = block + lines * sizeof(char*);
  for (char*& line : std::span(reinterpret_cast<char**>(block), lines)) {
    line = next;
    next += __builtin_strlen(next) + 1;
  }
  return reinterpret_cast<char**>(block);
}

BOBBIN_EXPORT void backtrace_symbols_fd(void* const* addresses, int count, int file) noexcept {
  for (int i = 0; i < count; ++i) {
    const Description description(addresses[i], "");
    iovec line[5];
    iovec* next = line;
    for (const std::string_view piece : description.pieces()) {
      *next++ = {const_cast<char*>(piece.data()), piece.size()};
    }
    *next++ = {const_cast<char*>("\n"), 1};
    kernel::call(__NR_writev, file, &line[0], next - line);
  }
}

}  // namespace bobbin::process
