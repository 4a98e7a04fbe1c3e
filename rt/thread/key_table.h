// Keys: thread-local variables made at run time.
//
// A key is an index, both into one table for the process and into each thread's own array of
// values. A deleted key's index is used again, and must then read as null in every thread. Rather
// than visit them all, the table counts the *generation* of each index, and a value counts only if
// it was stored in the current one. Generations are odd while the key exists.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "rt/kernel/vector.h"

namespace bobbin::thread {

using Key = unsigned;
using KeyDestructor = void (*)(void*);

// The caller holds a lock, except to read a generation: a program that uses a key has already
// synchronised with its creation.
class KeyTable {
 public:
  static constexpr Key kCapacity = 1 << 17;  // pages that no key has reached cost no memory

  // Takes the lowest free index, so that destructors run in the same order as under glibc.
  std::optional<Key> create(KeyDestructor destructor) {
    Key key = lowest_free_;
    if (key >= end_ || generation(key) % 2 == 1) [[unlikely]] {
      key = search();
      if (key == kCapacity) return std::nullopt;
    }
    lowest_free_ = key + 1;
    entries_[key].destructor = destructor;
    advance(key);
    return key;
  }

  bool remove(Key key) {
    if (!exists(key)) return false;
    advance(key);
    if (key < lowest_free_) lowest_free_ = key;
    return true;
  }

  // Forgets the destructors whose code is about to be unmapped. Their keys stay.
  void drop_destructors(std::uintptr_t start, std::uintptr_t end) {
    for (Key key = 0; key < end_; ++key) {
      const auto code = reinterpret_cast<std::uintptr_t>(entries_[key].destructor);
      if (code >= start && code < end) entries_[key].destructor = nullptr;
    }
  }

  bool exists(Key key) const { return key < kCapacity && generation(key) % 2 == 1; }
  std::uintptr_t generation(Key key) const {
    return __atomic_load_n(&entries_[key].generation, __ATOMIC_RELAXED);
  }

  // Null unless the key is still in generation `expected`.
  KeyDestructor destructor(Key key, std::uintptr_t expected) const {
    return generation(key) == expected ? entries_[key].destructor : nullptr;
  }

 private:
  static constexpr Key kWordBits = 8 * sizeof(long);
  static constexpr Key kWords = kCapacity / kWordBits;

  struct Entry {
    std::uintptr_t generation;
    KeyDestructor destructor;
  };

  [[gnu::noinline]] Key search() {
    Key word = lowest_free_ / kWordBits;
    while (word < kWords && taken_[word] == ~0UL) ++word;
    if (word == kWords) return kCapacity;
    const Key key = word * kWordBits + static_cast<Key>(std::countr_one(taken_[word]));
    if (key >= end_) end_ = key + 1;
    return key;
  }

  // From free to taken, or back.
  void advance(Key key) {
    __atomic_store_n(&entries_[key].generation, generation(key) + 1, __ATOMIC_RELAXED);
    taken_[key / kWordBits] ^= 1UL << key % kWordBits;
  }

  Entry entries_[kCapacity] = {};
  Key lowest_free_ = 0;  // no lower key is free
  Key end_ = 0;          // no key has ever been this high
  unsigned long taken_[kWords] = {};
};

// One thread's values. The array reaches only as far as the highest key that the thread has set.
class KeyValues {
 public:
  // `table` may be null here and in `replace`, while there has never been a key.
  void* get(const KeyTable* table, Key key) const {
    if (key >= slots_.size()) return nullptr;
    const Slot& slot = slots_[key];
    return slot.generation == table->generation(key) ? slot.value : nullptr;
  }

  // The quick way to set: it works if the key has been set here before.
  bool replace(const KeyTable* table, Key key, void* value) {
    if (key >= slots_.size() || slots_[key].generation != table->generation(key)) return false;
    slots_[key].value = value;
    return true;
  }

  // The key must exist. Returns false if there is no memory.
  bool set(const KeyTable& table, Key key, void* value) {
    if (key >= slots_.size()) {
      const std::size_t old_size = slots_.size();
      if (!value) return true;
      if (!slots_.reserve(key + 1)) return false;
      for (std::size_t i = old_size; i <= key; ++i) slots_[i] = {};
      __atomic_signal_fence(__ATOMIC_RELEASE);  // a signal handler may call `get`
      if (!slots_.resize(key + 1)) return false;
    }
    slots_[key] = {table.generation(key), value};
    return true;
  }

  // One round of destruction: clears each value, then calls `run(key, generation, value)`. Returns
  // whether there was any, in which case `run` may have set more.
  bool drain(auto run) {
    bool any = false;
    for (Key key = 0; key < slots_.size(); ++key) {
      const Slot slot = slots_[key];
      if (!slot.value) continue;
      slots_[key].value = nullptr;
      run(key, slot.generation, slot.value);
      any = true;
    }
    return any;
  }

  // The slots stay, so that the next thread to get them can set the same keys the quick way.
  void clear() {
    for (Slot& slot : slots_) slot.value = nullptr;
  }

  std::size_t bytes_held() const { return slots_.capacity() * sizeof(Slot); }
  void release() { slots_.release(); }

 private:
  struct Slot {
    std::uintptr_t generation = ~std::uintptr_t{0};  // at first, one that no key is in
    void* value = nullptr;
  };

  kernel::Vector<Slot> slots_;
};

}  // namespace bobbin::thread
