// The walk through the log, and the records about threads.

#include "toolchain/trace/decoder.h"

#include <fmt/core.h>

#include <algorithm>

namespace bobbin::toolchain::trace {

void Decoder::decode() {
  const tracer::Header header = log_.header();
  run_.lost = header.lost;
  meanings_.resize(header.length);
  run_.events.reserve(header.length);
  for (index_ = 1; index_ < header.length; ++index_) {
    const Record record = log_.at(index_);
    if (record.type == Type::kNothing) continue;
    if (first_time_ == 0) first_time_ = record.nanoseconds;
    // Threads read the clock after they take their places in the log.
    now_ = std::max(now_, record.nanoseconds - std::min(first_time_, record.nanoseconds));
    enter(record);
    read_thread_record(record) || read_destructor_record(record) || read_key_record(record) ||
        read_library_record(record) || read_heap_record(record);
    thread().previous = record;
  }
  finish();
}

void Decoder::enter(const Record& record) {
  process_ = &processes_[record.process];
  const auto [entry, is_new] = process_->thread_at.try_emplace(record.thread_pointer);
  if (record.type == Type::kStart) {
    entry->second = meaning(record.values[0]);
  } else if (is_new && process_->thread_at.size() > 1) {  // the C library started it by itself
    entry->second = trace_.threads.child(UINT32_MAX, strangers_++, false);
  }
  thread_ = entry->second;
}

bool Decoder::emit(std::uint32_t action, std::uint64_t address, std::uint32_t remark) {
  if (thread_ >= run_.by_thread.size()) run_.by_thread.resize(thread_ + 1);
  run_.by_thread[thread_].push_back(static_cast<std::uint32_t>(run_.events.size()));
  run_.events.push_back({now_, address, thread_, action, remark});
  return true;
}

bool Decoder::emit(Action action, std::uint64_t address, std::uint32_t remark) {
  return emit(trace_.actions.number_of(std::move(action)), address, remark);
}

bool Decoder::emit(Kind kind, const std::string& name, std::uint64_t caller,
                   std::uint64_t address) {
  return emit({.kind = kind, .name = name, .source = line(caller)}, address);
}

bool Decoder::read_thread_record(const Record& record) {
  const auto [a, b, c, d, e] = record.values;
  switch (record.type) {
    case Type::kCreate:
      return emit(Kind::kCreate, add_child(false), c);
    case Type::kFork:
      processes_[index_] = {memory(), process_->keys};
      add_child(true);
      threads_[meanings_[index_]].values = thread().values;
      return emit(Kind::kFork, trace_.threads.name(meanings_[index_]), a);
    case Type::kStart:
      return start(record);
    case Type::kReturn:
      return emit({Kind::kReturn});
    case Type::kThreadExit:
      return emit(Kind::kThreadExit, "", a);
    case Type::kCancel:
      return emit(Kind::kCancel, name_of_thread(a, b), c);
    case Type::kJoin:
      return emit(Kind::kJoin, name_of_thread(a, b), c);
    case Type::kExit:
      return emit(Kind::kCallExit, fmt::format("{}exit({})", b != 0 ? "quick_" : "", int(a)), c);
    default:
      return false;
  }
}

const std::string& Decoder::add_child(bool is_process) {
  meanings_[index_] = trace_.threads.child(thread_, thread().children++, is_process);
  return trace_.threads.name(meanings_[index_]);
}

bool Decoder::start(const Record& record) {
  const auto origin = static_cast<Index>(record.values[0]);
  process_->handles[{record.values[1], origin}] = thread_;
  const Record create = origin != 0 ? log_.at(origin) : Record{};
  const std::uint64_t function = create.type == Type::kCreate ? create.values[0] : 0;
  emit({.kind = Kind::kStart, .name = memory().ask(Names::kSymbol, function)},
       record.thread_pointer);
  for (const auto& [action, remark] : std::exchange(first_modules_, {})) emit(action, 0, remark);
  return true;
}

// The last one that was created with this pthread_t before a record.
std::string Decoder::name_of_thread(std::uint64_t handle, std::uint64_t before) const {
  auto found = process_->handles.lower_bound({handle, before});
  if (found == process_->handles.begin() || (--found)->first.first != handle) return "a thread";
  return trace_.threads.name(found->second);
}

void Decoder::finish() {
  for (auto& [number, state] : threads_) {
    thread_ = number;
    std::reverse(state.registered.begin(), state.registered.end());
    for (const Index index : state.registered) {
      Action action = trace_.actions[meanings_[index]];
      action.kind = Kind::kNeverDestroyed;
      emit(action, log_.at(index).values[1]);
    }
  }
  thread_ = Threads::kMain;
  emit({.kind = Kind::kExit, .name = run_.outcome.ending()});
}

}  // namespace bobbin::toolchain::trace
