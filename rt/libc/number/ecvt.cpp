// ecvt and fcvt: the bare digits of a double, with its sign and its point given apart.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <algorithm>
#include <limits>

#include "rt/base/export.h"

namespace {

constexpr int kMostDigits = std::numeric_limits<double>::max_digits10;
constexpr size_t kRoom = std::numeric_limits<double>::max_exponent10 + kMostDigits + 3;

// Prints the magnitude of `value`, takes out the point, and returns how many digits stood before
// it.
int print_digits(char* text, const char* format, int places, double value, int* negative) {
  *negative = __builtin_isfinite(value) && __builtin_signbit(value) ? 1 : 0;
  snprintf(text, kRoom, format, places, *negative ? -value : value);
  char* const point = strchr(text, '.');
  if (!point) return 0;  // inf or nan
  memmove(point, point + 1, strlen(point));
  return static_cast<int>(point - text);
}

int deliver(const char* text, char* buffer, size_t size) {
  if (strlen(text) >= size) return -1;
  memcpy(buffer, text, strlen(text) + 1);
  return 0;
}

}  // namespace

BOBBIN_EXPORT int ecvt_r(double value, int digits, int* point, int* negative, char* buffer,
                         size_t size) noexcept {
  char text[kRoom];
  *point = print_digits(text, "%#.*e", std::clamp(digits, 1, kMostDigits) - 1, value, negative);
  if (char* const exponent = strchr(text, 'e')) {
    *point += static_cast<int>(strtol(exponent + 1, nullptr, 10));
    *exponent = '\0';
  }
  return deliver(digits > 0 ? text : "", buffer, size);
}

BOBBIN_EXPORT int fcvt_r(double value, int places, int* point, int* negative, char* buffer,
                         size_t size) noexcept {
  char text[kRoom];
  *point = print_digits(text, "%#.*f", std::clamp(places, 0, kMostDigits), value, negative);
  if (places < 0 && *point > 1) {  // Round to tens, hundreds..., but keep one digit.
    const int kept = std::max(*point + places, 1);
    *point = print_digits(text, "%#.*e", kept - 1, value, negative);
    *point += static_cast<int>(strtol(text + kept + 1, nullptr, 10));
    std::fill(text + kept, text + *point, '0');
    text[*point] = '\0';
  }
  const size_t zeros = value != 0 && places >= 0 ? strspn(text, "0") : 0;
  *point -= static_cast<int>(zeros);
  return deliver(text + zeros, buffer, size);
}

BOBBIN_EXPORT char* ecvt(double value, int digits, int* point, int* negative) noexcept {
  static constinit char text[kMostDigits + 1] = {};
  ecvt_r(value, digits, point, negative, text, sizeof text);
  return text;
}

BOBBIN_EXPORT char* fcvt(double value, int places, int* point, int* negative) noexcept {
  static constinit char text[kRoom] = {};
  fcvt_r(value, places, point, negative, text, sizeof text);
  return text;
}
