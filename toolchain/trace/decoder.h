// Turns the tracer's records, which hold only numbers, into named events.
//
// It replays the log, and keeps what the process knew at each moment: which library is at which
// address, which thread has which thread pointer, which keys exist.
#pragma once

#include "toolchain/trace/address_space.h"
#include "toolchain/trace/keys.h"
#include "toolchain/trace/log_file.h"
#include "toolchain/trace/trace.h"

namespace bobbin::toolchain::trace {

class Decoder {
 public:
  // `program` is the executable's path.
  Decoder(const LogFile& log, const fs::path& program, Trace& trace, Run& run)
      : log_(log), program_(program), trace_(trace), run_(run) {}

  // Fills in the events of a run that has ended.
  void decode();

 private:
  using Index = tracer::Index;
  using Record = tracer::Record;
  using Type = tracer::Type;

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

  Thread& thread() { return threads_[thread_]; }
  AddressSpace& memory() { return process_->memory; }
  const std::string& line(std::uint64_t caller) { return memory().ask(Names::kLineOfCall, caller); }
  // What an earlier record was found to mean: a thread, or the action of destroying an object.
  std::uint32_t meaning(std::uint64_t index) const { return index < index_ ? meanings_[index] : 0; }

  // A function that returns bool says whether it has dealt with the record.
  void enter(const Record& record);
  bool emit(std::uint32_t action, std::uint64_t address = 0, std::uint32_t remark = 0);
  bool emit(Action action, std::uint64_t address = 0, std::uint32_t remark = 0);
  bool emit(Kind kind, const std::string& name, std::uint64_t caller, std::uint64_t address = 0);
  bool read_thread_record(const Record& record);
  const std::string& add_child(bool is_process);
  bool start(const Record& record);
  std::string name_of_thread(std::uint64_t handle, std::uint64_t before) const;
  void finish();

  bool read_destructor_record(const Record& record);
  bool destroy(Index registration);
  bool read_key_record(const Record& record);

  bool read_library_record(const Record& record);
  bool load(const Record& record, fs::path path);
  std::string place_of_tls(const Record& record) const;
  bool unload(const Mapping& mapping);
  bool read_heap_record(const Record& record);
  void tell_new_of_cookie(std::uint64_t block, const Action& deletion);

  const LogFile& log_;
  const fs::path& program_;
  Trace& trace_;
  Run& run_;

  std::map<fs::path, Names> files_;
  std::vector<std::uint32_t> meanings_;
  std::map<Index, Process> processes_;
  std::map<std::uint32_t, Thread> threads_;
  // The modules that the program starts with, to be listed after the main thread's start.
  std::vector<std::pair<Action, std::uint32_t>> first_modules_;
  std::uint64_t first_blocks_ = 0;  // their bytes of TLS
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

}  // namespace bobbin::toolchain::trace
