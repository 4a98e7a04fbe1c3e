// What a program did on each runtime.
//
// An event is split in two. Its *action* is what should be the same on both runtimes: what was done
// to which variable, on which line. The rest, such as addresses and times, is bound to differ.
// Actions are numbered, so a million events stay small and compare as integers.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "toolchain/driver/launch.h"

namespace bobbin::toolchain::trace {

enum class Kind {
  kStart,
  kCreate,
  kReturn,
  kThreadExit,
  kCancel,
  kJoin,
  kFork,
  kCallExit,
  kExit,
  kRegister,
  kDestroy,
  kNeverDestroyed,
  kStaticDestroy,
  kKeyCreate,
  kKeySet,
  kKeyClear,
  kKeyDestroy,
  kKeyDelete,
  kLoad,
  kLoadFailed,
  kClose,
  kUnload,
  kNew,
  kDelete,
};

// "start", "never-destroyed" and so on.
std::string_view name_of(Kind kind);

struct Action {
  auto operator<=>(const Action&) const = default;  // NOLINT(modernize-use-nullptr)
  // "destroy buffer (main.cpp:12)"
  std::string text() const;

  Kind kind;
  std::uint64_t size = 0;  // of a heap block or a TLS block
  std::uint64_t cookie = 0;
  std::uint64_t elements = 0;
  int round = 0;
  std::string name{};
  std::string source{};
  std::string detail{};
};

// Gives each different value a number.
template <class Value>
class Numbered {
 public:
  std::uint32_t number_of(Value value) {
    const auto [entry, is_new] = numbers_.try_emplace(std::move(value), values_.size());
    if (is_new) values_.push_back(&entry->first);
    return entry->second;
  }
  const Value& operator[](std::size_t number) const { return *values_[number]; }
  std::size_t size() const { return values_.size(); }

 private:
  std::map<Value, std::uint32_t> numbers_;
  std::vector<const Value*> values_;
};

struct Event {
  std::uint64_t nanoseconds;  // since the run's first event
  std::uint64_t address;      // the object, key value or heap block; for kStart, the thread pointer
  std::uint32_t thread;
  std::uint32_t action;
  std::uint32_t remark = 0;  // where the TLS is, in words; 0 is the empty one
};

struct Run {
  Runtime runtime;
  Outcome outcome{};
  std::vector<Event> events{};  // in the order in which they happened
  // For each thread, its places in `events`.
  std::vector<std::vector<std::uint32_t>> by_thread{};
  std::optional<std::int64_t> program_block{};  // the executable's TLS, from the thread pointer
  std::uint32_t lost = 0;

  const std::vector<std::uint32_t>& events_of(std::size_t thread) const;
};

// Threads of the two runs are the same if they are the same-numbered child of the same thread.
class Threads {
 public:
  static constexpr std::uint32_t kMain = 0;

  std::uint32_t child(std::uint32_t parent, std::uint32_t ordinal, bool is_process);
  const std::string& name(std::size_t thread) const { return names_[thread]; }
  std::size_t size() const { return names_.size(); }

 private:
  std::map<std::tuple<std::uint32_t, std::uint32_t, bool>, std::uint32_t> children_;
  Strings names_{"main"};
  std::array<std::size_t, 2> counts_{};  // of threads and of processes
};

struct Trace {
  Trace() { remarks.number_of(""); }
  Trace(const Trace&) = delete;
  Trace& operator=(const Trace&) = delete;

  // The action, and the remark or the addresses that are worth reading.
  std::string text_of(const Run& run, const Event& event) const;

  std::string program;
  const Target* target = nullptr;
  std::vector<Run> runs;  // glibc's, unless it cannot run the program, and Bobbin's
  Threads threads;
  Numbered<Action> actions;
  Numbered<std::string> remarks;
  Strings notes;  // about what could not be seen
};

}  // namespace bobbin::toolchain::trace
