// Where printf puts its characters: a buffer, and what to do when that is full.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace bobbin::stdio {

template <class Char>
class Output {
 public:
  // Passes characters on to `target`. Returns false, with errno set, if that fails.
  using Drain = bool (*)(void* target, const Char* text, std::size_t size);

  // Without a drain, what does not fit is counted and dropped, as snprintf wants.
  Output(Char* buffer, std::size_t size, Drain drain = nullptr, void* target = nullptr)
      : buffer_(buffer), size_(size), drain_(drain), target_(target) {}

  [[gnu::noinline]] void put(const Char* text, std::size_t size) {
    if (size > size_ - used_) [[unlikely]] {
      spill(text, size);
      return;
    }
    Char* const place = buffer_ + used_;
    used_ += size;
    if (size == 1) {
      *place = *text;
    } else if (size != 0) {
      __builtin_memcpy(place, text, size * sizeof(Char));
    }
  }

  void put_ascii(const char* text, std::size_t size) {
    if constexpr (std::is_same_v<Char, char>) {
      put(text, size);
    } else {
      for (std::size_t i = 0; i < size; ++i) fill(text[i], 1);
    }
  }

  void fill(char ascii, std::size_t count) {
    if (count != 0) repeat(static_cast<Char>(ascii), count);
  }

  // Empties the buffer into the drain. Returns false if any draining has failed.
  bool flush() {
    if (drain_ != nullptr) {
      pass_on(buffer_, used_);
      used_ = 0;
    }
    return !failed_;
  }

  [[nodiscard]] std::size_t buffered() const { return used_; }
  [[nodiscard]] std::uint64_t total() const { return passed_ + used_; }

 private:
  void pass_on(const Char* text, std::size_t size) {
    passed_ += size;
    if (drain_ != nullptr && size != 0 && !failed_) failed_ = !drain_(target_, text, size);
  }

  [[gnu::noinline]] void spill(const Char* text, std::size_t size) {
    flush();
    const std::size_t kept = drain_ != nullptr && size > size_ ? 0 : std::min(size, size_ - used_);
    if (kept != 0) __builtin_memcpy(buffer_ + used_, text, kept * sizeof(Char));
    used_ += kept;
    pass_on(text + kept, size - kept);
  }

  [[gnu::noinline]] void repeat(Char c, std::size_t count) {
    while (true) {
      const std::size_t step = std::min(count, size_ - used_);
      std::fill_n(buffer_ + used_, step, c);
      used_ += step;
      count -= step;
      if (count == 0 || drain_ == nullptr) break;
      flush();
    }
    passed_ += count;
  }

  Char* buffer_;
  std::size_t size_;
  Drain drain_;
  void* target_;
  std::size_t used_ = 0;
  std::uint64_t passed_ = 0;  // Drained or dropped.
  bool failed_ = false;
};

}  // namespace bobbin::stdio
