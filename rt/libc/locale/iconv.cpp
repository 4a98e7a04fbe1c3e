// iconv between ASCII, Latin-1 and the encodings of Unicode that state their byte order.
//
// Every static program with a C++ stream links this, because libstdc++ refers to it. Other
// encodings, //TRANSLIT and //IGNORE are refused as an unknown encoding is.
#include <errno.h>
#include <iconv.h>
#include <strings.h>

#include <bit>
#include <cstdint>
#include <span>

#include "rt/base/export.h"
#include "rt/kernel/errno.h"
#include "rt/libc/locale/current.h"
#include "rt/libc/locale/utf8.h"

namespace bobbin::locale {
namespace {

struct Encoding {
  char name[15];
  std::uint8_t unit;  // bytes
  bool big_endian;
  char32_t last;
};

constexpr Encoding kEncodings[] = {
    {"ASCII", 1, false, 0x7f},
    {"US-ASCII", 1, false, 0x7f},
    {"ANSI_X3.4-1968", 1, false, 0x7f},
    {"ISO-8859-1", 1, false, 0xff},
    {"LATIN1", 1, false, 0xff},
    {"UTF-8", 1, false, kLastCode},
    {"UTF8", 1, false, kLastCode},
    {"UTF-16LE", 2, false, kLastCode},
    {"UTF-16BE", 2, true, kLastCode},
    {"UTF-32LE", 4, false, kLastCode},
    {"UTF-32BE", 4, true, kLastCode},
    {"WCHAR_T", 4, std::endian::native == std::endian::big, kLastCode},
};
constexpr std::uintptr_t kCount = std::size(kEncodings);

std::uintptr_t index_of(const char* name) {
  if (*name == '\0') name = locale::is_utf8() ? "UTF-8" : "ASCII";
  std::uintptr_t index = 0;
  while (index != kCount && strcasecmp(name, kEncodings[index].name) != 0) ++index;
  return index;
}

bool is_utf8(const Encoding& encoding) { return encoding.unit == 1 && encoding.last == kLastCode; }

size_t shift_of_byte(const Encoding& encoding, size_t index) {
  return 8 * (encoding.big_endian ? encoding.unit - 1 - index : index);
}

Decoded decode_unit(const Encoding& encoding, std::span<const unsigned char> bytes) {
  if (bytes.size() < encoding.unit) return {EINVAL};
  char32_t code = 0;
  for (size_t at = 0; at != encoding.unit; ++at) {
    code |= char32_t{bytes[at]} << shift_of_byte(encoding, at);
  }
  return {0, code, encoding.unit};
}

Decoded decode(const Encoding& encoding, std::span<const unsigned char> bytes) {
  if (is_utf8(encoding))
    return decode_utf8(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  const Decoded first = decode_unit(encoding, bytes);
  if (first.error != 0) return first;
  if (encoding.unit == 2 && is_high_surrogate(first.code)) {
    const Decoded second = decode_unit(encoding, bytes.subspan(2));
    if (second.error != 0) return second;
    if (!is_low_surrogate(second.code)) return {EILSEQ};
    return {0, join_surrogates(first.code, second.code), 4};
  }
  return is_surrogate(first.code) || first.code > encoding.last ? Decoded{EILSEQ} : first;
}

// Writes up to four bytes, and returns how many.
size_t encode(const Encoding& encoding, char32_t code, char* bytes) {
  if (is_utf8(encoding)) return encode_utf8(code, bytes);
  if (encoding.unit == 2 && code >= kFirstPaired) {
    return encode(encoding, high_surrogate(code), bytes) +
           encode(encoding, low_surrogate(code), bytes + 2);
  }
  for (size_t at = 0; at != encoding.unit; ++at) {
    bytes[at] = static_cast<char>(code >> shift_of_byte(encoding, at));
  }
  return encoding.unit;
}

size_t fail(int error) { return static_cast<size_t>(kernel::fail(error)); }

}  // namespace

// None of the encodings has a state, so a descriptor is just the pair of them, counted from 1.
BOBBIN_EXPORT iconv_t iconv_open(const char* to, const char* from) {
  const std::uintptr_t target = index_of(to);
  const std::uintptr_t source = index_of(from);
  const bool known = target != kCount && source != kCount;
  return std::bit_cast<iconv_t>(known ? 1 + target * kCount + source : fail(EINVAL));
}

BOBBIN_EXPORT int iconv_close(iconv_t descriptor) {
  const auto pair = std::bit_cast<std::uintptr_t>(descriptor) - 1;
  return pair < kCount * kCount ? 0 : kernel::fail(EBADF);
}

BOBBIN_EXPORT size_t iconv(iconv_t descriptor, char** in, size_t* in_left, char** out,
                           size_t* out_left) {
  const auto pair = std::bit_cast<std::uintptr_t>(descriptor) - 1;
  if (pair >= kCount * kCount) return fail(EBADF);
  const Encoding& target = kEncodings[pair / kCount];
  const Encoding& source = kEncodings[pair % kCount];
  while (in && *in && *in_left != 0) {
    const Decoded next = decode(source, {reinterpret_cast<unsigned char*>(*in), *in_left});
    if (next.error != 0) return fail(next.error);
    char bytes[4];
    const size_t size = encode(target, next.code, bytes);
    if (size > *out_left) return fail(E2BIG);
    if (next.code > target.last) return fail(EILSEQ);
    __builtin_memcpy(*out, bytes, size);
    *out += size;
    *out_left -= size;
    *in += next.size;
    *in_left -= next.size;
  }
  return 0;
}

}  // namespace bobbin::locale
