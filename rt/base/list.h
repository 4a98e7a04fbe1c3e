// A doubly linked list whose links live in its items, so that adding one cannot fail.
#pragma once

namespace bobbin {

template <class T>
struct Links {
  T* previous = nullptr;
  T* next = nullptr;
};

template <class T, Links<T> T::* kLinks>
class List {
 public:
  // Reads ahead, so that a loop may remove the item it is at.
  class Iterator {
   public:
    explicit Iterator(T* item) : item_(item), next_(item ? (item->*kLinks).next : nullptr) {}
    T& operator*() const { return *item_; }
    void operator++() { *this = Iterator(next_); }
    bool operator==(const Iterator& other) const { return item_ == other.item_; }

   private:
    T* item_;
    T* next_;
  };

  Iterator begin() const { return Iterator(first_); }
  Iterator end() const { return Iterator(nullptr); }
  T* first() const { return first_; }
  T* last() const { return last_; }

  void push_front(T& item) { link(nullptr, item, first_); }
  void push_back(T& item) { link(last_, item, nullptr); }
  void insert_before(T* next, T& item) {
    link(next ? (next->*kLinks).previous : last_, item, next);
  }

  void remove(T& item) {
    const auto [previous, next] = item.*kLinks;
    after(previous) = next;
    before(next) = previous;
  }

 private:
  T*& after(T* item) { return item ? (item->*kLinks).next : first_; }
  T*& before(T* item) { return item ? (item->*kLinks).previous : last_; }

  void link(T* previous, T& item, T* next) {
    item.*kLinks = {previous, next};
    after(previous) = &item;
    before(next) = &item;
  }

  T* first_ = nullptr;
  T* last_ = nullptr;
};

}  // namespace bobbin
