// Answers that are worked out once and remembered. Safe between threads: one that asks for an
// answer in the making waits for it, and holds up no other.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

namespace bobbin::toolchain {

template <class Value>
class Memo {
 public:
  template <class Compute>
  const Value& get(const std::string& question, Compute compute) {
    Entry& entry = find(question);
    const std::lock_guard lock(entry.mutex);
    if (!entry.answer) entry.answer.emplace(compute());
    return *entry.answer;
  }

 private:
  struct Entry {
    std::mutex mutex;
    std::optional<Value> answer;
  };

  Entry& find(const std::string& question) {
    const std::lock_guard lock(mutex_);
    return entries_[question];
  }

  std::mutex mutex_;
  std::map<std::string, Entry> entries_;
};

}  // namespace bobbin::toolchain
