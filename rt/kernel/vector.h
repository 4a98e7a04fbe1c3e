// A growing array of plain values in the pool. Growth can fail, and says so.
//
// It has no destructor, so that a global one needs no registration: its owner calls `release`.
#pragma once

#include <cstddef>
#include <type_traits>

#include "rt/kernel/pool.h"

namespace bobbin::kernel {

// T is often a pointer, and then the size of the pointer is what is meant.
// NOLINTBEGIN(bugprone-sizeof-expression)
template <class T>
class Vector {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  T* begin() const { return items_; }
  T* end() const { return items_ + size_; }
  T& operator[](std::size_t index) const { return items_[index]; }
  T& back() const { return items_[size_ - 1]; }
  std::size_t size() const { return size_; }
  std::size_t capacity() const { return capacity_; }
  bool empty() const { return size_ == 0; }

  bool contains(const T& value) const {
    for (const T& item : *this) {
      if (item == value) return true;
    }
    return false;
  }

  [[nodiscard]] bool reserve(std::size_t count) { return count <= capacity_ || grow(count); }

  [[nodiscard]] bool push(const T& value) {
    if (!reserve(size_ + 1)) return false;
    items_[size_++] = value;
    return true;
  }

  T pop() { return items_[--size_]; }

  // Items that have never been in the vector are zero.
  [[nodiscard]] bool resize(std::size_t count) {
    if (!reserve(count)) return false;
    size_ = count;
    return true;
  }

  void erase_if(auto unwanted) {
    std::size_t kept = 0;
    for (const T& item : *this) {
      if (!unwanted(item)) items_[kept++] = item;
    }
    size_ = kept;
  }

  void clear() { size_ = 0; }

  void release() {
    deallocate(items_, capacity_ * sizeof(T));
    *this = {};
  }

 private:
  [[gnu::noinline]] bool grow(std::size_t count) {
    std::size_t capacity = capacity_ ? capacity_ * 2 : 8;
    if (capacity < count) capacity = count;
    if (capacity > __PTRDIFF_MAX__ / sizeof(T)) return false;
    auto* fresh = static_cast<T*>(allocate(capacity * sizeof(T)));
    if (!fresh) return false;
    if (size_ != 0) __builtin_memcpy(static_cast<void*>(fresh), items_, size_ * sizeof(T));
    // In this order, a signal handler that reads the vector always finds live memory.
    T* old = items_;
    __atomic_store_n(&items_, fresh, __ATOMIC_RELEASE);
    deallocate(old, capacity_ * sizeof(T));
    capacity_ = capacity;
    return true;
  }

  T* items_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};
// NOLINTEND(bugprone-sizeof-expression)

}  // namespace bobbin::kernel
