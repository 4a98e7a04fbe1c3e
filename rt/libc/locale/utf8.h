// UTF-8, and the surrogates of UTF-16.
//
// The leading ones of a character's first byte count its bytes. Each further byte is 10xxxxxx.
#pragma once

#include <errno.h>
#include <stddef.h>

#include <bit>

namespace bobbin::locale {

inline constexpr char32_t kLastCode = 0x10ffff;
inline constexpr size_t kLongestUtf8 = 4;

// UTF-16 writes a code from kFirstPaired on as two surrogates, which hold ten bits each.
inline constexpr char32_t kFirstPaired = 0x10000;
constexpr bool is_surrogate(char32_t code) { return code >> 11 == 0xd800 >> 11; }
constexpr bool is_high_surrogate(char32_t code) { return code >> 10 == 0xd800 >> 10; }
constexpr bool is_low_surrogate(char32_t code) { return code >> 10 == 0xdc00 >> 10; }
constexpr char32_t high_surrogate(char32_t code) { return 0xd800 + ((code - kFirstPaired) >> 10); }
constexpr char32_t low_surrogate(char32_t code) { return 0xdc00 + (code & 0x3ff); }
constexpr char32_t join_surrogates(char32_t high, char32_t low) {
  return kFirstPaired + ((high & 0x3ff) << 10 | (low & 0x3ff));
}

constexpr bool is_character(char32_t code) { return code <= kLastCode && !is_surrogate(code); }

constexpr size_t utf8_size(char32_t code) {
  return code < 0x80 ? 1 : code < 0x800 ? 2 : code < kFirstPaired ? 3 : 4;
}

struct Decoded {
  int error;  // EINVAL if the input ends too soon
  char32_t code = 0;
  size_t size = 0;
};

// `available` is not 0, and may overstate: nothing is read after a byte that ends or spoils the
// character.
inline Decoded decode_utf8(const char* text, size_t available) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(text);
  if (bytes[0] < 0x80) return {0, bytes[0], 1};
  const auto size = static_cast<size_t>(std::countl_one(bytes[0]));
  if (bytes[0] < 0xc2 || size > kLongestUtf8) return {EILSEQ};
  char32_t code = bytes[0] & (0x7fU >> size);
  for (size_t at = 1; at != size; ++at) {
    if (at == available) return {EINVAL};
    if (bytes[at] >> 6 != 0b10) return {EILSEQ};
    code = code << 6 | (bytes[at] & 0x3fU);
  }
  return {utf8_size(code) == size && is_character(code) ? 0 : EILSEQ, code, size};
}

// Returns how many bytes it wrote.
inline size_t encode_utf8(char32_t code, char* bytes) {
  const size_t size = utf8_size(code);
  for (size_t at = size - 1; at != 0; --at, code >>= 6) {
    bytes[at] = static_cast<char>(0x80 | (code & 0x3f));
  }
  bytes[0] = static_cast<char>(size == 1 ? code : 0xff00U >> size | code);
  return size;
}

}  // namespace bobbin::locale
