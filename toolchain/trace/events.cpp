#include <fmt/core.h>

#include "toolchain/trace/trace.h"

namespace bobbin::toolchain::trace {
namespace {

struct Wording {
  std::string_view name;
  std::string_view verb;
};

// In the order of Kind.
constexpr std::array<Wording, static_cast<std::size_t>(Kind::kDelete) + 1> kWordings{{
    {"start", "start"},
    {"create", "create"},
    {"return", "return"},
    {"thread-exit", "call pthread_exit"},
    {"cancel", "cancel"},
    {"join", "join"},
    {"fork", "fork"},
    {"call-exit", "call"},
    {"exit", "end:"},
    {"register", "register"},
    {"destroy", "destroy"},
    {"never-destroyed", "NEVER DESTROYS"},
    {"static-destroy", "destroy static"},
    {"key-create", "create"},
    {"key-set", "set"},
    {"key-clear", "clear"},
    {"key-destroy", "destroy value of"},
    {"key-delete", "delete"},
    {"load", "load"},
    {"load-failed", "FAIL TO LOAD"},
    {"close", "dlclose"},
    {"unload", "unload"},
    {"new", ""},
    {"delete", ""},
}};

const Wording& wording(Kind kind) { return kWordings.at(static_cast<std::size_t>(kind)); }

}  // namespace

std::string_view name_of(Kind kind) { return wording(kind).name; }

std::string Action::text() const {
  std::string text(trim(fmt::format("{} {}", wording(kind).verb, name)));
  if (kind == Kind::kLoad && size != 0) text += fmt::format(", {} of TLS", count_of(size, "byte"));
  if (kind != Kind::kLoad && size != 0) text += fmt::format(" {}", count_of(size, "byte"));
  if (cookie != 0) {
    text += fmt::format(" ({:#x}): cookie of {} + {}", size, cookie, count_of(elements, "element"));
    if (elements != 0) text += fmt::format(" of {}", (size - cookie) / elements);
  }
  if (round != 0) text += fmt::format(", round {}", round);
  if (!detail.empty()) text += ", " + detail;
  return source.empty() ? text : fmt::format("{} ({})", text, source);
}

const std::vector<std::uint32_t>& Run::events_of(std::size_t thread) const {
  static const std::vector<std::uint32_t> kNone;
  return thread < by_thread.size() ? by_thread[thread] : kNone;
}

std::uint32_t Threads::child(std::uint32_t parent, std::uint32_t ordinal, bool is_process) {
  const auto [entry, is_new] = children_.try_emplace({parent, ordinal, is_process}, names_.size());
  if (is_new) {
    names_.push_back(
        fmt::format("{} {}", is_process ? "process" : "thread", ++counts_[is_process ? 1 : 0]));
  }
  return entry->second;
}

std::string Trace::text_of(const Run& run, const Event& event) const {
  const Action& action = actions[event.action];
  std::string text = action.text();
  if (action.kind == Kind::kStart) {
    text += fmt::format(", TP {:#x}", event.address);
    if (run.program_block) text += fmt::format(", TLS block at TP{:+}", *run.program_block);
  } else if (action.kind == Kind::kNew || action.kind == Kind::kDelete) {
    text += fmt::format(" at {:#x}", event.address);
  }
  return event.remark == 0 ? text : text + ' ' + remarks[event.remark];
}

}  // namespace bobbin::toolchain::trace
