// Wide text in narrow output (%ls), and the reverse.
#pragma once

#include <array>
#include <climits>
#include <cstring>
#include <cwchar>

#include "rt/libc/stdio/output.h"

namespace bobbin::stdio {

// The two failures of mbrtowc and wcrtomb.
inline constexpr auto kInvalidCharacter = static_cast<std::size_t>(-1);
inline constexpr auto kIncompleteCharacter = static_cast<std::size_t>(-2);

// These convert one character and step past it. They return its new size, or kInvalidCharacter.
inline std::size_t transcode_one(const wchar_t*& text, char* result) {
  std::mbstate_t state{};
  return wcrtomb(result, *text++, &state);
}

inline std::size_t transcode_one(const char*& text, wchar_t* result) {
  std::mbstate_t state{};
  const std::size_t used = mbrtowc(result, text, strnlen(text, MB_LEN_MAX - 1) + 1, &state);
  if (used == kInvalidCharacter || used == kIncompleteCharacter) return kInvalidCharacter;
  text += used;
  return 1;
}

// Measures the whole characters of `text` that fit in `limit`, and writes them if there is an
// `output`.
template <class To, class From>
[[gnu::noinline, gnu::cold]] std::size_t transcode(const From* text, std::size_t limit,
                                                   Output<To>* output) {
  std::size_t total = 0;
  while (total < limit && *text != 0) {
    std::array<To, MB_LEN_MAX> converted;
    const std::size_t size = transcode_one(text, converted.data());
    if (size == kInvalidCharacter) return size;
    if (size > limit - total) break;
    if (output != nullptr) output->put(converted.data(), size);
    total += size;
  }
  return total;
}

}  // namespace bobbin::stdio
