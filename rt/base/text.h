// Builds a message or a path in a fixed buffer, for code that can use neither stdio nor the heap.
#pragma once

#include <concepts>
#include <cstddef>
#include <string_view>

namespace bobbin {

template <std::size_t kLength>
class Text {
 public:
  static constexpr std::size_t kCapacity = kLength;

  Text() { clear(); }

  // For a constinit variable, which must not leave any byte unset.
  static constexpr Text zeroed() { return Text(nullptr); }

  // Appends strings and non-negative numbers. What does not fit is dropped.
  template <class... Parts>
  Text& add(const Parts&... parts) {
    (append(parts), ...);
    return *this;
  }

  void clear() {
    size_ = 0;
    bytes_[0] = '\0';
  }

  const char* c_str() const { return bytes_; }
  std::string_view view() const { return {bytes_, size_}; }
  bool empty() const { return size_ == 0; }
  bool full() const { return size_ == kCapacity; }

 private:
  constexpr explicit Text(std::nullptr_t) : size_(0), bytes_{} {}

  [[gnu::noinline]] void append(std::string_view text) {
    const std::size_t count = text.size() < kCapacity - size_ ? text.size() : kCapacity - size_;
    if (count != 0) __builtin_memcpy(bytes_ + size_, text.data(), count);
    size_ += count;
    bytes_[size_] = '\0';
  }

  void append(std::integral auto number) { append_number(static_cast<std::size_t>(number)); }

  [[gnu::noinline]] void append_number(std::size_t number) {
    if (number >= 10) append_number(number / 10);
    const char digit = static_cast<char>('0' + number % 10);
    append({&digit, 1});
  }

  std::size_t size_;
  char bytes_[kCapacity + 1];
};

using Message = Text<1024>;
using Path = Text<4096>;  // PATH_MAX counts the final null, so a full Path is too long

}  // namespace bobbin
