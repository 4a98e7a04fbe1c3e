// Keys: thread-local variables made at run time.
//
// A key is an index, both into one table for the process and into each thread's own array of
// values. A deleted key's index is used again, and must then read as null in every thread. Rather
// than visit them all, the table counts the *generation* of each index, and a value counts only if
// it was stored in the current one. Generations are odd while the key exists.
#pragma once

#include <errno.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "rt/base/rarely.h"
#include "rt/kernel/vector.h"

namespace bobbin::thread {

using Key = unsigned;
using KeyDestructor = void (*)(void*);

// The caller holds a lock, except to read a generation or a destructor: a program that uses a key
// has already synchronised with its creation.
class KeyTable {
 public:
  static constexpr Key kCapacity = 1 << 17;  // pages that no key has reached cost no memory

  // Takes the lowest free index, so that destructors run in the same order as under glibc. Returns
  // 0 or an error number.
  int create(Key& made, KeyDestructor destructor) {
    const Key key = lowest_free_;
    if (rarely(key >= end_) || rarely(is_taken(key))) return search_and_create(made, destructor);
    __atomic_store_n(&entries_[key].destructor, destructor, __ATOMIC_RELEASE);
    advance(key);
    lowest_free_ = key + 1;
    made = key;
    return 0;
  }

  int remove(Key key) {
    if (rarely(key >= end_) || rarely(!is_taken(key))) return EINVAL;
    advance(key);
    had_deletion_[key / kGroup] = true;
    if (!rarely(key > lowest_free_)) lowest_free_ = key;
    return 0;
  }

  // Forgets the destructors whose code is about to be unmapped. Their keys stay.
  void drop_destructors(std::uintptr_t start, std::uintptr_t end) {
    for (Key key = 0; key < end_; ++key) {
      const auto code = reinterpret_cast<std::uintptr_t>(entries_[key].destructor);
      if (code >= start && code < end) {
        __atomic_store_n(&entries_[key].destructor, nullptr, __ATOMIC_RELAXED);
      }
    }
  }

  bool exists(Key key) const {
    return key < __atomic_load_n(&end_, __ATOMIC_ACQUIRE) && generation(key) % 2 == 1;
  }
  std::uintptr_t generation(Key key) const {
    return __atomic_load_n(&entries_[key].generation, __ATOMIC_RELAXED);
  }

  // Null unless the key is still in generation `expected`. Pairs with the store in `create`:
  // whoever reads a later key's destructor also sees that the generation has moved on.
  KeyDestructor destructor(Key key, std::uintptr_t expected) const {
    const KeyDestructor found = __atomic_load_n(&entries_[key].destructor, __ATOMIC_ACQUIRE);
    return generation(key) == expected ? found : nullptr;
  }

  void release() { kernel::deallocate(entries_, kBytes); }

 private:
  struct Entry {
    std::uintptr_t generation;
    KeyDestructor destructor;
  };

  // A search skips each group of keys in which none has been deleted since the last one came by.
  static constexpr Key kGroup = 32;
  static constexpr std::size_t kBytes = kCapacity * sizeof(Entry) + kCapacity / kGroup;

  bool is_taken(Key key) const { return entries_[key].generation % 2 == 1; }
  void advance(Key key) {
    __atomic_store_n(&entries_[key].generation, entries_[key].generation + 1, __ATOMIC_RELAXED);
  }

  [[gnu::noinline]] int search_and_create(Key& made, KeyDestructor destructor) {
    if (!entries_) {
      entries_ = static_cast<Entry*>(kernel::allocate(kBytes));
      if (!entries_) return ENOMEM;
      had_deletion_ = reinterpret_cast<bool*>(entries_ + kCapacity);
    }
    Key key = lowest_free_;
    while (key < end_ && is_taken(key)) {
      if (++key % kGroup != 0) continue;
      bool* group = &had_deletion_[key / kGroup];
      group[-1] = false;
      group = std::find(group, had_deletion_ + end_ / kGroup, true);
      key = static_cast<Key>(group - had_deletion_) * kGroup;
    }
    lowest_free_ = key;
    if (key == kCapacity) return EAGAIN;
    if (key == end_) __atomic_store_n(&end_, key + 1, __ATOMIC_RELEASE);
    return create(made, destructor);
  }

  Entry* entries_ = nullptr;  // allocated with the first key, and never moved
  bool* had_deletion_ = nullptr;
  Key lowest_free_ = 0;  // no lower key is free
  Key end_ = 0;          // no key has ever been this high
};

// One thread's values. The array reaches only as far as the highest key that the thread has set.
class KeyValues {
 public:
  void* get(const KeyTable& table, Key key) const {
    if (key >= slots_.size()) return nullptr;
    const Slot& slot = slots_[key];
    return slot.generation == table.generation(key) ? slot.value : nullptr;
  }

  // The quick way to set: it works if the key has been set here before.
  bool replace(const KeyTable& table, Key key, void* value) {
    if (rarely(key >= slots_.size())) return false;
    if (rarely(slots_[key].generation != table.generation(key))) return false;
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
