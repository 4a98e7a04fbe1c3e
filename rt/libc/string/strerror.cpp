#include <string.h>

#include "rt/base/export.h"
#include "rt/base/text.h"
#include "rt/libc/string/error_list.h"

namespace bobbin::string {
namespace {

constexpr ErrorTable<&ErrorEntry::text> kTexts;
constinit thread_local char unknown_text[sizeof "Unknown error -2147483648"] = {};

// Copies as much as fits, and tells whether that was all.
bool put(std::string_view text, char* buffer, std::size_t size) {
  if (size != 0) buffer[text.copy(buffer, size - 1)] = '\0';
  return text.size() < size;
}

// Uses the buffer only for a number that is no error.
char* describe(int number, char* buffer, std::size_t size) {
  if (const char* known = kTexts.find(number)) return const_cast<char*>(known);
  const auto bits = static_cast<unsigned>(number);
  Text<sizeof unknown_text> text;
  text.add(number < 0 ? "Unknown error -" : "Unknown error ", number < 0 ? -bits : bits);
  put(text.view(), buffer, size);
  return buffer;
}

}  // namespace

BOBBIN_EXPORT const char* strerrordesc_np(int number) noexcept { return kTexts.find(number); }

BOBBIN_EXPORT char* strerror(int number) noexcept {
  return describe(number, unknown_text, sizeof unknown_text);
}

BOBBIN_EXPORT char* strerror_l(int number, locale_t /*locale*/) noexcept {
  return describe(number, unknown_text, sizeof unknown_text);
}

BOBBIN_EXPORT char* strerror_r(int number, char* buffer, size_t size) noexcept {
  return describe(number, buffer, size);
}

// POSIX's strerror_r, which a program gets unless it defines _GNU_SOURCE.
BOBBIN_EXPORT int __xpg_strerror_r(int number, char* buffer, size_t size) noexcept {
  const char* text = describe(number, buffer, size);
  if (text == buffer) return EINVAL;
  return put(text, buffer, size) ? 0 : ERANGE;
}

}  // namespace bobbin::string
