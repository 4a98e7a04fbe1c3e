// What scanf reads from: a string or a stream, with one character of look-ahead.
#pragma once

#include <stdio.h>
#include <wctype.h>

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "rt/libc/number/digits.h"
#include "rt/libc/stdio/stream.h"
#include "rt/libc/stdio/wide.h"

namespace bobbin::stdio {

template <class Char>
bool is_space(int c) {
  if constexpr (std::is_same_v<Char, wchar_t>) return iswspace(static_cast<wint_t>(c)) != 0;
  return ascii::is_space(c);
}

template <class Char>
class ScanInput {
 public:
  // A string is never measured, so scanning along a huge one takes linear time.
  explicit ScanInput(const Char* text) : text_(text) {}
  // The caller holds the stream's lock.
  explicit ScanInput(Stream& stream) : stream_(&stream) {}

  // The next character, or EOF at the end of the input or of the field.
  int peek() {
    if (taken_ == field_end_) return EOF;
    if (stream_ == nullptr) return text_[taken_] != 0 ? code(text_[taken_]) : EOF;
    const int c = failed_ ? EOF : peek_stream();
    failed_ = c == EOF;
    return c;
  }

  // Steps over the character that `peek` has just shown.
  void advance() {
    ++taken_;
    if (stream_ == nullptr) return;
    if constexpr (std::is_same_v<Char, char>) {
      stream_->skip(1);
    } else {
      get_wide(*stream_);
    }
  }

  void skip_spaces() {
    while (is_space<Char>(peek())) advance();
  }

  // A width of zero lifts the limit.
  void limit_field(std::size_t width) { field_end_ = width != 0 ? taken_ + width : SIZE_MAX; }
  [[nodiscard]] std::size_t taken() const { return taken_; }

 private:
  static int code(Char c) { return static_cast<int>(number::code_of(c)); }

  int peek_stream() {
    if constexpr (std::is_same_v<Char, char>) {
      const std::string_view next = stream_->peek();
      return next.empty() ? EOF : code(next[0]);
    } else {
      const wint_t c = get_wide(*stream_);
      return c != WEOF && unget_wide(*stream_, static_cast<wchar_t>(c)) ? static_cast<int>(c) : EOF;
    }
  }

  const Char* text_ = nullptr;
  Stream* stream_ = nullptr;
  std::size_t taken_ = 0;
  std::size_t field_end_ = SIZE_MAX;
  bool failed_ = false;  // A stream that has failed once is not asked again.
};

}  // namespace bobbin::stdio
