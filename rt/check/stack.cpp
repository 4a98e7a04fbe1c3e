// A function clears the shadow of its frame when it returns. A frame that is left in any other way,
// by an exception or a longjmp, leaves marks behind which the next frames would trip over. So at
// those moments we clear the shadow of the whole stack, and knowingly forget some dead locals.
#include "rt/check/stack.h"

#include <signal.h>

#include <atomic>

#include "loader/library.h"
#include "rt/base/watcher.h"
#include "rt/check/export.h"
#include "rt/check/next.h"
#include "rt/check/threads.h"

namespace bobbin::check {
namespace {

constexpr std::string_view kCure =
    "Keep a copy, such as a std::vector or std::string, not a view of a local or a temporary.";

// Where recent locals came and went. Threads may overwrite each other's entries, which costs a
// report only a line.
struct Local {
  std::atomic<Word> address;
  std::atomic<Word> made;
  std::atomic<Word> died;
};

constexpr std::size_t kLocals = 1 << 12;
constinit Local locals[kLocals];

Local& entry_for(Word address) { return locals[(address / 16 ^ address >> 20) % kLocals]; }

[[gnu::always_inline]] inline Local& claim_entry(Word address) {
  Local& local = entry_for(address);
  if (local.address.load(std::memory_order_relaxed) != address) {
    local.address.store(address, std::memory_order_relaxed);
    local.made.store(0, std::memory_order_relaxed);
  }
  return local;
}

// The compiler begins each frame with this.
struct FrameHeader {
  static constexpr Word kMagic = 0x41b58ab3;
  Word magic;
  const char* description;  // "COUNT", then " OFFSET SIZE LENGTH NAME:LINE" for each local
  Word function;
};

struct Described {
  Word start = 0;
  std::string_view name;  // empty for a temporary
  std::size_t line = 0;
  Word function = 0;
};

std::size_t take_number(const char*& text) {
  std::size_t number = 0;
  for (; *text >= '0' && *text <= '9'; ++text)
    number = number * 10 + static_cast<Word>(*text - '0');
  if (*text == ' ') ++text;
  return number;
}

Described describe_local(Word address) {
  constexpr Word kLargestFrame = 8 * kMiB;
  Word at = align_down(address, kGranule);
  for (; state_at(at) != State::kFrameStart; at -= kGranule) {
    if (address - at > kLargestFrame) return {};  // an exception has cleared the mark
  }
  while (state_at(at - kGranule) == State::kFrameStart) at -= kGranule;
  const auto* header = reinterpret_cast<const FrameHeader*>(at);
  if (header->magic != FrameHeader::kMagic) return {};

  const char* text = header->description;
  for (std::size_t count = take_number(text); count > 0; --count) {
    const Word start = at + take_number(text);
    const std::size_t size = take_number(text);
    const std::size_t length = take_number(text);
    std::string_view name(text, length);
    text += length + 1;
    if (address - start >= align_up(size, kGranule)) continue;
    std::size_t line = 0;
    if (const std::size_t colon = name.rfind(':'); colon != name.npos) {
      const char* digits = name.data() + colon + 1;
      line = take_number(digits);
      name = {name.data(), colon};
    }
    return {start, name.starts_with('<') ? "" : name, line, header->function};
  }
  return {};
}

void report_local(const Access& access, const Described& local, std::string_view when) {
  Report report("use-after-scope");
  report.access(access);
  if (local.name.empty()) {
    report.say(local.function != 0 ? " of a temporary" : " of a local variable or temporary");
  } else {
    report.say(" of the local variable '", local.name, "'");
  }
  report.say(when).at("used in", access.event);

  const std::uint64_t now = loader::libraries.removed;
  const Local& entry = entry_for(local.start);
  const bool known = local.start != 0 && entry.address == local.start;
  const Word made = known && local.line == 0 ? entry.made.load() : 0;
  if (made != 0 || local.function != 0) {
    report.say("\n  made").frame(made != 0 ? made : local.function + 2, now, local.line);
  }
  if (known) report.say("\n  went out of scope").frame(entry.died, now);
  report.finish(kCure);
}

bool on_signal_stack(stack_t& stack) {
  return kernel::call(__NR_sigaltstack, nullptr, &stack).ok() && (stack.ss_flags & SS_ONSTACK);
}

void forget_frames() {
  const elf::Extent own = current_record().stack;
  const Word here = address(__builtin_frame_address(0));
  const Word from = own.contains(here) ? here : own.start;
  unmark(from, own.end - from);
  if (stack_t other = {}; !own.contains(here) && on_signal_stack(other)) {
    unmark(address(other.ss_sp), other.ss_size);
  }
}

}  // namespace

void report_out_of_scope(const Access& access) {
  report_local(access, describe_local(access.address), " after the end of its scope");
}

void report_returned(const Access& access) {
  // A signal stack may be an array in an outer frame, with live frames beyond it.
  if (stack_t other = {}; on_signal_stack(other)) return;
  Described local;
  constexpr Word kFarthest = 256;
  for (Word at = align_down(access.address, 16); access.address - at < kFarthest; at -= 16) {
    if (entry_for(at).address != at) continue;
    local.start = at;
    break;
  }
  report_local(access, local, " of a function that has returned");
}

CHECK_EXPORT void __asan_poison_stack_memory(Word start, std::size_t size) {
  State* shadow = shadow_of(start);
  for (std::size_t i = 0; i * kGranule < size; ++i) shadow[i] = State::kOutOfScope;
  claim_entry(start).died.store(address(__builtin_return_address(0)), std::memory_order_relaxed);
}

CHECK_EXPORT void __asan_unpoison_stack_memory(Word start, std::size_t size) {
  State* shadow = shadow_of(start);
  for (std::size_t i = 0; i * kGranule < size; ++i) shadow[i] = State::kUsable;
  claim_entry(start).made.store(address(__builtin_return_address(0)), std::memory_order_relaxed);
}

// Called before any function that does not return, such as longjmp and __cxa_throw.
CHECK_EXPORT void __asan_handle_no_return() { forget_frames(); }

// The unwinder calls this before each landing pad, wherever the exception came from. Its arguments
// differ between targets, but always fit in six words.
CHECK_EXPORT long __gxx_personality_v0(long a, long b, long c, long d, long e, long f) {
  static constinit std::atomic<decltype(&__gxx_personality_v0)> next = nullptr;
  if (!next.load())
    next = reinterpret_cast<decltype(&__gxx_personality_v0)>(next_definition(__func__));
  if (!is_tracing) forget_frames();
  return next.load()(a, b, c, d, e, f);
}

}  // namespace bobbin::check

void bobbin::watcher::frames_left() { check::forget_frames(); }
