// scanf's %c, %s and %[: which characters match, and how they are stored.
#pragma once

#include <limits.h>
#include <wchar.h>

#include <array>
#include <type_traits>

#include "rt/libc/number/digits.h"
#include "rt/libc/stdio/growing_text.h"
#include "rt/libc/stdio/transcode.h"

namespace bobbin::stdio {

// The set between the brackets of %[. Bytes are looked up in a table, since a set is usually tried
// on a whole line.
template <class Char>
class ScanSet {
 public:
  // `format` starts after the opening bracket and ends up after the closing one. Returns false if
  // there is none.
  bool parse(const Char*& format) {
    inverted_ = *format == '^';
    if (inverted_) ++format;
    begin_ = format;
    if (*format == ']') ++format;  // In first place it stands for itself.
    while (*format != ']') {
      if (*format++ == 0) return false;
    }
    end_ = format++;
    for_each_range([&](unsigned first, unsigned last) {
      for (unsigned c = first; c <= last && c < bytes_.size(); ++c) bytes_[c] = true;
    });
    return true;
  }

  [[nodiscard]] bool contains(unsigned c) const {
    if (c < bytes_.size()) return bytes_[c] != inverted_;
    bool found = false;
    for_each_range([&](unsigned first, unsigned last) { found |= first <= c && c <= last; });
    return found != inverted_;
  }

 private:
  // A dash stands for itself at either end, and between characters that are out of order.
  template <class Visitor>
  void for_each_range(Visitor visit) const {
    using number::code_of;
    for (const Char* at = begin_; at != end_; ++at) {
      const bool is_range =
          *at == '-' && at != begin_ && at + 1 != end_ && code_of(at[-1]) <= code_of(at[1]);
      visit(code_of(at[is_range ? -1 : 0]), code_of(at[is_range ? 1 : 0]));
    }
  }

  const Char* begin_ = nullptr;
  const Char* end_ = nullptr;
  bool inverted_ = false;
  std::array<bool, 256> bytes_{};
};

// Stores characters of the type `From` as `To`: in the program's array, in memory from malloc
// (for %m), or nowhere (for %*). Failures set errno.
template <class From, class To>
class ScanStore {
 public:
  ScanStore(void* place, bool allocates)
      : place_(place), allocates_(allocates && place != nullptr) {}
  ScanStore(const ScanStore&) = delete;
  ScanStore& operator=(const ScanStore&) = delete;
  ~ScanStore() {
    if (allocated_.data != nullptr) free(allocated_.data);
  }

  bool add(From c) {
    std::array<To, MB_LEN_MAX> converted;
    std::size_t count = 1;
    if constexpr (std::is_same_v<From, To>) {
      converted[0] = c;
    } else if constexpr (std::is_same_v<To, char>) {
      count = wcrtomb(converted.data(), c, &state_);
    } else {
      count = mbrtowc(converted.data(), &c, 1, &state_);
      if (count == kIncompleteCharacter) return true;
      if (count == 0) count = 1;
    }
    if (count == kInvalidCharacter) return false;
    if (allocates_) return allocated_.append(converted.data(), count);
    for (std::size_t i = 0; i < count && place_ != nullptr; ++i) array()[size_++] = converted[i];
    return true;
  }

  // True between the bytes of one multibyte character.
  [[nodiscard]] bool inside_character() const {
    return sizeof(From) < sizeof(To) && mbsinit(&state_) == 0;
  }

  void finish(bool terminate) {
    if (allocates_) {
      *static_cast<To**>(place_) = allocated_.data;
      allocated_ = {};
    } else if (terminate && place_ != nullptr) {
      array()[size_] = 0;
    }
  }

 private:
  To* array() { return static_cast<To*>(place_); }

  void* place_;
  bool allocates_;
  std::size_t size_ = 0;
  GrowingText<To> allocated_;
  mbstate_t state_{};
};

}  // namespace bobbin::stdio
