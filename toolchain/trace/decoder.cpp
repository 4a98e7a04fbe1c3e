#include "toolchain/trace/decoder.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "rt/tls/limits.h"
#include "toolchain/inspect/libraries.h"
#include "toolchain/trace/keys.h"

namespace bobbin::toolchain::trace {
namespace {

using tracer::Index;
using tracer::Record;
using tracer::Type;

struct Process {
  AddressSpace memory;
  Keys keys;
  std::unordered_map<std::uint64_t, std::uint32_t> thread_at{};  // by thread pointer
  // The threads that have had a pthread_t, each with the record that created it.
  std::map<std::pair<std::uint64_t, Index>, std::uint32_t> handles{};
  std::unordered_map<std::uint64_t, std::size_t> arrays{};  // the event that made each
};

struct Thread {
  std::uint32_t children = 0;
  std::string text;               // from kText records
  std::vector<Index> registered;  // thread_local destructors that have yet to run
  KeyValues values;
  Record previous{};
};

class Decoder {
 public:
  Decoder(const LogFile& log, const fs::path& program, NamesByFile& files, Trace& trace, Run& run)
      : log_(log), program_(program), files_(files), trace_(trace), run_(run) {}

  void decode() {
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

 private:
  Thread& thread() { return threads_[thread_]; }
  AddressSpace& memory() { return process_->memory; }
  const std::string& line(std::uint64_t caller) { return memory().ask(Names::kLineOfCall, caller); }
  // What an earlier record was found to mean: a thread, or the action of destroying an object.
  std::uint32_t meaning(std::uint64_t index) const { return index < index_ ? meanings_[index] : 0; }

  void enter(const Record& record) {
    process_ = &processes_[record.process];
    const auto [entry, is_new] = process_->thread_at.try_emplace(record.thread_pointer);
    if (record.type == Type::kStart) {
      entry->second = meaning(record.values[0]);
    } else if (is_new && process_->thread_at.size() > 1) {  // the C library started it by itself
      entry->second = trace_.threads.child(UINT32_MAX, strangers_++, false);
    }
    thread_ = entry->second;
  }

  bool emit(std::uint32_t action, std::uint64_t address = 0, std::uint32_t remark = 0) {
    if (thread_ >= run_.by_thread.size()) run_.by_thread.resize(thread_ + 1);
    run_.by_thread[thread_].push_back(static_cast<std::uint32_t>(run_.events.size()));
    run_.events.push_back({now_, address, thread_, action, remark});
    return true;
  }

  bool emit(Action action, std::uint64_t address = 0, std::uint32_t remark = 0) {
    return emit(trace_.actions.number_of(std::move(action)), address, remark);
  }

  bool emit(Kind kind, const std::string& name, std::uint64_t caller, std::uint64_t address = 0) {
    return emit({.kind = kind, .name = name, .source = line(caller)}, address);
  }

  bool read_thread_record(const Record& record) {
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

  const std::string& add_child(bool is_process) {
    meanings_[index_] = trace_.threads.child(thread_, thread().children++, is_process);
    return trace_.threads.name(meanings_[index_]);
  }

  bool start(const Record& record) {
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
  std::string name_of_thread(std::uint64_t handle, std::uint64_t before) const {
    auto found = process_->handles.lower_bound({handle, before});
    if (found == process_->handles.begin() || (--found)->first.first != handle) return "a thread";
    return trace_.threads.name(found->second);
  }

  bool read_destructor_record(const Record& record) {
    const auto [destructor, object, caller, module, offset] = record.values;
    if (record.type == Type::kDestroy) return destroy(static_cast<Index>(record.values[0]));
    if (record.type != Type::kRegisterLocal && record.type != Type::kRegisterStatic) return false;

    const bool is_local = record.type == Type::kRegisterLocal;
    Action action{is_local ? Kind::kDestroy : Kind::kStaticDestroy};
    action.source = line(caller);
    action.name =
        is_local ? memory().tls_variable(module, offset) : memory().ask(Names::kSymbol, object);
    // For an array, compilers register a function of their own making, and no object.
    if (action.name.empty()) action.name = memory().ask(Names::kDeclaredAtCall, caller);
    if (action.name.empty()) {
      action.name = memory().describe(memory().at(object) != nullptr ? object : destructor);
      if (object == 0) action.source = memory().ask(Names::kLine, destructor);
    }
    meanings_[index_] = trace_.actions.number_of(action);
    if (!is_local) return true;
    thread().registered.push_back(index_);
    action.kind = Kind::kRegister;
    return emit(action, object);
  }

  bool destroy(Index registration) {
    std::vector<Index>& registered = thread().registered;
    const auto found = std::find(registered.rbegin(), registered.rend(), registration);
    if (found != registered.rend()) registered.erase(found.base() - 1);
    thread().values.end_round();
    return emit(meaning(registration), log_.at(registration).values[1]);
  }

  bool read_key_record(const Record& record) {
    const auto [a, b, c, d, e] = record.values;
    Keys& keys = process_->keys;
    switch (record.type) {
      case Type::kKeyCreate: {
        Key& key = keys[a] = {"", c, c != 0 ? memory().describe(c) : "", ++keys_made_};
        const std::string& variable = memory().ask(Names::kSymbol, b);
        key.name =
            fmt::format("key {}{}", key.serial, variable.empty() ? "" : " '" + variable + "'");
        return emit({.kind = Kind::kKeyCreate,
                     .name = key.name,
                     .source = line(d),
                     .detail = c != 0 ? "destructor " + key.destructor_name : ""});
      }
      case Type::kKeyDelete:
        emit(Kind::kKeyDelete, keys[a].name, b);
        keys.erase(a);
        return true;
      case Type::kKeySet:
        thread().values.set(a, keys[a], b);
        return emit(b != 0 ? Kind::kKeySet : Kind::kKeyClear, keys[a].name, c, b);
      case Type::kKeyDestroy: {
        const Key& key = thread().values.destroy(keys, a, b);
        const char* how = c == 0                             ? "by {}"
                          : run_.runtime == Runtime::kBobbin ? "skipping {}, which is unloaded"
                                                             : "by {}, WHICH IS UNLOADED";
        return emit({.kind = Kind::kKeyDestroy,
                     .round = thread().values.round(),
                     .name = key.name,
                     .detail = fmt::format(fmt::runtime(how), key.destructor_name)},
                    b);
      }
      default:
        return false;
    }
  }

  bool read_library_record(const Record& record) {
    if (record.type == Type::kText) {
      const auto* bytes = reinterpret_cast<const char*>(record.values.data());
      thread().text.append(bytes, strnlen(bytes, sizeof record.values));
      return true;
    }
    Mapping* mapping = memory().at(record.values[0]);
    switch (record.type) {
      case Type::kPresent:
      case Type::kLoad:
        return load(record, std::exchange(thread().text, ""));
      case Type::kLoadFailed:
        return emit(Kind::kLoadFailed, fs::path(std::exchange(thread().text, "")).filename(),
                    record.values[0]);
      case Type::kClose:
        return emit(Kind::kClose, mapping != nullptr ? mapping->name : "", record.values[1]);
      case Type::kFinalise:
        if (mapping != nullptr) mapping->finalised_by = thread_;
        return true;
      case Type::kUnload:
        return mapping == nullptr || unload(*mapping);
      default:
        return false;
    }
  }

  bool load(const Record& record, fs::path path) {
    const auto [bias, start, end, size, offset] = record.values;
    const bool is_program = !std::exchange(seen_program_, true);
    if (is_program) path = program_;
    // QEMU looks in the target's own tree first.
    const fs::path in_sysroot = sysroot(*trace_.target) / path.relative_path();
    std::error_code error;
    if (fs::exists(in_sysroot, error)) path = in_sysroot;
    const std::string name = path.filename();
    memory().add({name, bias, start, end, &files_.try_emplace(path, path).first->second});

    if (is_program && size != 0) run_.program_block = static_cast<std::int64_t>(offset);
    if (inspect::is_part_of_glibc(name) || name == "libbobbin.so") return true;
    const Action action{.kind = Kind::kLoad, .size = size, .name = name};
    const std::uint32_t remark = trace_.remarks.number_of(size != 0 ? place_of_tls(record) : "");
    if (record.type == Type::kLoad) return emit(action, start, remark);
    if (size != 0) first_modules_.emplace_back(action, remark);
    return true;
  }

  std::string place_of_tls(const Record& record) const {
    const auto offset = static_cast<std::int64_t>(record.values[4]);
    if (record.values[4] == tracer::kNoOffset) return "on the heap, at first use";
    if (record.type == Type::kPresent) return fmt::format("at TP{:+}", offset);
    if (run_.runtime == Runtime::kGlibc)
      return fmt::format("at TP{:+}, in spare static TLS", offset);
    const tls::Quotas quotas = tls::quotas_for(trace_.target->bits);
    const auto distance = static_cast<std::uint64_t>(offset + trace_.target->tls.tp_bias);
    const auto started_with = static_cast<std::uint64_t>(tls::kAnchorAlignment);
    const bool in_reserve = distance < started_with + quotas.initial_exec + quotas.ordinary;
    return in_reserve ? fmt::format("at TP{:+}, in the reserve", offset) : "in memory of its own";
  }

  // Whichever thread noticed, it was the work of the one that ran the library's finalisers.
  bool unload(const Mapping& mapping) {
    const std::uint32_t witness = std::exchange(thread_, mapping.finalised_by.value_or(thread_));
    emit({.kind = Kind::kUnload, .name = mapping.name}, mapping.start);
    thread_ = witness;
    memory().remove(mapping.start);
    return true;
  }

  bool read_heap_record(const Record& record) {
    const auto [block, size, is_array, caller, cookie] = record.values;
    const bool is_new = record.type == Type::kNew;
    if (!is_new && record.type != Type::kDelete) return false;
    // One form calls another: the outer new is recorded last, and the outer delete first.
    const bool nested =
        thread().previous.type == record.type && thread().previous.values[0] == block;
    if (nested && !is_new) return true;

    const Action action{
        .kind = is_new ? Kind::kNew : Kind::kDelete,
        .size = size,
        .cookie = cookie % (1U << tracer::kCookieCountShift),
        .elements = cookie >> tracer::kCookieCountShift,
        .name = fmt::format("{}{}", is_new ? "new" : "delete", is_array != 0 ? "[]" : ""),
        .source = line(caller)};
    if (nested) {
      run_.events[run_.by_thread[thread_].back()].action = trace_.actions.number_of(action);
    } else {
      emit(action, block);
    }
    if (is_new && is_array != 0) process_->arrays[block] = run_.by_thread[thread_].back();
    if (!is_new && is_array != 0) tell_new_of_cookie(block, action);
    return true;
  }

  // The cookie is written after new[] returns, so only delete[] can read it.
  void tell_new_of_cookie(std::uint64_t block, const Action& deletion) {
    const auto made = process_->arrays.extract(block);
    if (made.empty() || deletion.cookie == 0) return;
    std::uint32_t& number = run_.events[made.mapped()].action;
    Action action = trace_.actions[number];
    action.cookie = deletion.cookie;
    action.elements = deletion.elements;
    number = trace_.actions.number_of(action);
  }

  void finish() {
    for (auto& [number, state] : threads_) {
      thread_ = number;
      for (auto index = state.registered.rbegin(); index != state.registered.rend(); ++index) {
        Action action = trace_.actions[meanings_[*index]];
        action.kind = Kind::kNeverDestroyed;
        emit(action, log_.at(*index).values[1]);
      }
    }
    thread_ = Threads::kMain;
    emit({.kind = Kind::kExit, .name = run_.outcome.ending()});
  }

  const LogFile& log_;
  const fs::path& program_;
  NamesByFile& files_;
  Trace& trace_;
  Run& run_;

  std::vector<std::uint32_t> meanings_;
  std::map<Index, Process> processes_;
  std::map<std::uint32_t, Thread> threads_;
  std::vector<std::pair<Action, std::uint32_t>>
      first_modules_;  // to follow the main thread's start
  bool seen_program_ = false;
  std::uint32_t strangers_ = 0;
  std::size_t keys_made_ = 0;
  std::uint64_t first_time_ = 0;

  // Of the record being read.
  Index index_ = 0;
  std::uint64_t now_ = 0;
  Process* process_ = nullptr;
  std::uint32_t thread_ = 0;
};

}  // namespace

void decode(const LogFile& log, const fs::path& program, NamesByFile& files, Trace& trace,
            Run& run) {
  Decoder(log, program, files, trace, run).decode();
}

}  // namespace bobbin::toolchain::trace
