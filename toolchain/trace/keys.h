// Follows keys through a log, to say which key a destructor ran for, and in which round. The
// destructor itself is told neither.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <tuple>

namespace bobbin::toolchain::trace {

struct Key {
  std::string name = "an unknown key";
  std::uint64_t destructor = 0;
  std::string destructor_name{};
  std::size_t serial = 0;  // a deleted key's number is used again
};
using Keys = std::map<std::uint64_t, Key>;

// One thread's values.
class KeyValues {
 public:
  void set(std::uint64_t number, const Key& key, std::uint64_t value) {
    if (const auto old = by_key_.find(number); old != by_key_.end()) {
      by_value_.erase(old->second.entry);
      by_key_.erase(old);
    }
    if (value == 0 || key.destructor == 0) return;
    by_key_[number] = {{key.destructor, value, number}, key.serial};
    by_value_.insert(by_key_[number].entry);
  }

  // Both runtimes go through the keys upwards, so a step back means a new round.
  const Key& destroy(const Keys& keys, std::uint64_t destructor, std::uint64_t value) {
    if (const Key* key = round_ == 0 ? nullptr : take(keys, destructor, value)) return *key;
    ++round_;
    next_ = 0;
    static const Key kUnknown;
    const Key* key = take(keys, destructor, value);
    return key != nullptr ? *key : kUnknown;
  }

  // Bobbin runs thread_local destructors between two rounds.
  void end_round() { next_ = UINT64_MAX; }
  int round() const { return round_; }

 private:
  using Entry = std::tuple<std::uint64_t, std::uint64_t, std::uint64_t>;  // destructor, value, key
  struct Value {
    Entry entry;
    std::size_t serial;
  };

  const Key* take(const Keys& keys, std::uint64_t destructor, std::uint64_t value) {
    for (;;) {
      const auto found = by_value_.lower_bound({destructor, value, next_});
      if (found == by_value_.end() || *found > Entry{destructor, value, UINT64_MAX}) return nullptr;
      const std::uint64_t number = std::get<2>(*found);
      const auto key = keys.find(number);
      const bool current = key != keys.end() && key->second.serial == by_key_[number].serial;
      set(number, {}, 0);
      if (!current) continue;
      next_ = number + 1;
      return &key->second;
    }
  }

  std::map<std::uint64_t, Value> by_key_;
  std::set<Entry> by_value_;
  std::uint64_t next_ = 0;  // the lowest key that this round has yet to visit
  int round_ = 0;
};

}  // namespace bobbin::toolchain::trace
