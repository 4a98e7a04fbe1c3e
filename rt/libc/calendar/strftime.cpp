// strftime and wcsftime, with the GNU flags: %[_-0^#][width][E|O]conversion.
#include <time.h>
#include <wchar.h>

#include <algorithm>
#include <optional>
#include <string_view>

#include "rt/base/export.h"
#include "rt/libc/calendar/local.h"
#include "rt/libc/locale/ascii.h"
#include "rt/libc/locale/time_names.h"

namespace bobbin::calendar {
namespace {

struct Number {
  std::int64_t value;
  int digits;
  char padding = '0';
};

// The ISO 8601 week belongs to the year that has its Thursday.
struct IsoWeek {
  explicit IsoWeek(const tm& fields) : year(fields.tm_year + kTmYearZero) {
    const auto length = [](std::int64_t of) { return is_leap(of) ? 366 : 365; };
    std::int64_t thursday =
        std::int64_t{fields.tm_yday} - floor_remainder(fields.tm_wday + Seconds{6}, 7) + 3;
    if (thursday < 0) {
      thursday += length(--year);
    } else if (thursday >= length(year)) {
      thursday -= length(year++);
    }
    week = thursday / 7 + 1;
  }
  std::int64_t year, week;
};

std::optional<Number> number_for(int conversion, const tm& fields) {
  const std::int64_t year = fields.tm_year + kTmYearZero;
  const std::int64_t day = fields.tm_yday;
  const int hour = fields.tm_hour > 12   ? fields.tm_hour - 12
                   : fields.tm_hour == 0 ? 12
                                         : fields.tm_hour;
  const std::int64_t since_monday = (fields.tm_wday + std::int64_t{6}) % 7;
  // clang-format off
  switch (conversion) {
    case 'C': return Number{floor_divide(year, 100), 1};
    case 'd': return Number{fields.tm_mday, 2};
    case 'e': return Number{fields.tm_mday, 2, '_'};
    case 'g': return Number{floor_remainder(IsoWeek(fields).year, 100), 2};
    case 'G': return Number{IsoWeek(fields).year, 1};
    case 'H': return Number{fields.tm_hour, 2};
    case 'I': return Number{hour, 2};
    case 'j': return Number{day + 1, 3};
    case 'k': return Number{fields.tm_hour, 2, '_'};
    case 'l': return Number{hour, 2, '_'};
    case 'm': return Number{fields.tm_mon + std::int64_t{1}, 2};
    case 'M': return Number{fields.tm_min, 2};
    case 's': return Number{from_local(fields), 1, '_'};
    case 'S': return Number{fields.tm_sec, 2};
    case 'u': return Number{since_monday + 1, 1};
    case 'U': return Number{(day - fields.tm_wday + 7) / 7, 2};
    case 'V': return Number{IsoWeek(fields).week, 2};
    case 'w': return Number{fields.tm_wday, 1};
    case 'W': return Number{(day - since_monday + 7) / 7, 2};
    case 'y': return Number{floor_remainder(year, 100), 2};
    case 'Y': return Number{year, 1};
    default: return std::nullopt;
  }
  // clang-format on
}

const char* zone_name(const tm& fields) {
  if (fields.tm_zone && *fields.tm_zone != '\0') return fields.tm_zone;
  if (fields.tm_isdst < 0) return "";
  refresh_zone();
  return tzname[fields.tm_isdst != 0 ? 1 : 0];
}

const char* word_for(int conversion, const tm& fields) {
  using locale::time_name;
  // clang-format off
  switch (conversion) {
    case 'a': return time_name(ABDAY_1, 7, fields.tm_wday, "?");
    case 'A': return time_name(DAY_1, 7, fields.tm_wday, "?");
    case 'b': case 'h': return time_name(ABMON_1, 12, fields.tm_mon, "?");
    case 'B': return time_name(MON_1, 12, fields.tm_mon, "?");
    case 'p': case 'P': return locale::time_text(fields.tm_hour > 11 ? PM_STR : AM_STR);
    case 'Z': return zone_name(fields);
    case 'n': return "\n";
    case 't': return "\t";
    case '%': return "%";
    default: return nullptr;
  }
  // clang-format on
}

// E and O ask for eras and other digits, which the "C" locale lacks. Not all conversions take them.
bool takes_modifier(int modifier, char conversion) {
  const std::string_view takers =
      modifier == 'E' ? "cCnpPrRstTuxXyYzZ%" : "bBCdegGhHIjklmMnpPrRsStTuUVwWyzZ%";
  return modifier == 0 || takers.contains(conversion);
}

struct Flags {
  int padding = 0;  // '_', '-' or '0'
  bool upper = false;
  bool other_case = false;
  std::size_t width = 0;
  int modifier = 0;
};

// Counts all that it is given, and stores what fits. With no buffer it only measures.
template <class Char>
class Formatter {
 public:
  Formatter(Char* out, std::size_t room, const tm& fields)
      : out_(out), room_(room), fields_(fields) {}

  std::size_t finish(const Char* format) {
    put_format(format, false);
    put(0);
    return size_ <= room_ ? size_ - 1 : 0;
  }

 private:
  void put(Char letter) {
    if (out_ && size_ < room_) out_[size_] = letter;
    ++size_;
  }

  void pad(std::size_t length, std::size_t width, char letter) {
    for (; length < width && size_ <= room_; ++length) put(letter);
  }

  void pad(std::size_t length, const Flags& flags) {
    pad(length, flags.width, flags.padding == '0' ? '0' : ' ');
  }

  template <class Letter>
  void put_text(std::basic_string_view<Letter> text, const Flags& flags, bool lower = false) {
    pad(text.size(), flags);
    for (const Letter letter : text) {
      put(lower ? ascii::to_lower(letter) : flags.upper ? ascii::to_upper(letter) : letter);
    }
  }

  // `sign` is 0 for none.
  void put_number(Number number, char sign, const Flags& flags) {
    char digits[20];
    char* first = std::end(digits);
    auto rest = static_cast<std::uint64_t>(number.value < 0 ? -number.value : number.value);
    for (; rest > UINT32_MAX; rest /= 10) *--first = static_cast<char>('0' + rest % 10);
    for (auto low = static_cast<std::uint32_t>(rest); first == std::end(digits) || low != 0;
         low /= 10) {
      *--first = static_cast<char>('0' + low % 10);
    }
    const std::string_view text(first, std::end(digits));
    const int padding = flags.padding != 0 ? flags.padding : number.padding;
    const std::size_t length = text.size() + (sign != 0 ? 1 : 0);
    const auto usual = static_cast<std::size_t>(padding == '-' ? 0 : number.digits);
    const std::size_t width = std::max(flags.width, usual);
    if (padding != '0') pad(length, width, ' ');
    if (sign != 0) put(sign);
    if (padding == '0') pad(length, width, '0');
    for (const char digit : text) put(digit);
  }

  // False if there is no such conversion.
  bool convert(char conversion, Flags flags) {
    if (!takes_modifier(flags.modifier, conversion)) return false;
    if (const auto number = number_for(conversion, fields_)) {
      put_number(*number, number->value < 0 ? '-' : 0, flags);
    } else if (const char* word = word_for(conversion, fields_)) {
      const bool usually_upper = conversion == 'p' || conversion == 'Z';
      flags.upper |= flags.other_case;
      put_text<char>(word, flags, conversion == 'P' || (flags.other_case && usually_upper));
    } else if (const char* format = locale::expand_conversion(conversion)) {
      if (flags.width != 0) {
        Formatter measure(nullptr, SIZE_MAX, fields_);
        measure.put_format(format, false);
        pad(measure.size_, flags);
      }
      put_format(format, flags.upper);
    } else if (conversion != 'z') {
      return false;
    } else if (fields_.tm_isdst >= 0) {
      const std::int64_t minutes = fields_.tm_gmtoff / 60;
      put(fields_.tm_gmtoff < 0 ? '-' : '+');
      put_number({minutes / 60 * 100 + minutes % 60, 4}, 0, flags);
    }
    return true;
  }

  template <class Letter>
  static Flags read_flags(const Letter*& format) {
    Flags flags;
    for (;; ++format) {
      if (*format == '^') {
        flags.upper = true;
      } else if (*format == '#') {
        flags.other_case = true;
      } else if (*format == '_' || *format == '-' || *format == '0') {
        flags.padding = static_cast<unsigned char>(*format);
      } else {
        break;
      }
    }
    for (; ascii::is_digit(*format); ++format) {
      flags.width = std::min<std::size_t>(flags.width, INT_MAX / 10) * 10 +
                    static_cast<std::size_t>(*format - '0');
    }
    if (*format == 'E' || *format == 'O') flags.modifier = static_cast<unsigned char>(*format++);
    return flags;
  }

  template <class Letter>
  void put_format(const Letter* format, bool upper) {
    while (*format != 0) {
      const Letter* start = format++;
      if (*start != '%') {
        put(*start);
        continue;
      }
      Flags flags = read_flags(format);
      flags.upper |= upper;
      const Letter conversion = *format;
      if (conversion != 0) ++format;
      if (!ascii::is_ascii(conversion) || !convert(static_cast<char>(conversion), flags)) {
        put_text<Letter>({start, format}, flags);
      }
    }
  }

  Char* out_;
  std::size_t room_;
  std::size_t size_ = 0;
  const tm& fields_;
};

}  // namespace

BOBBIN_EXPORT size_t strftime(char* out, size_t room, const char* format,
                              const tm* fields) noexcept {
  return Formatter(out, room, *fields).finish(format);
}

BOBBIN_EXPORT size_t wcsftime(wchar_t* out, size_t room, const wchar_t* format,
                              const tm* fields) noexcept {
  return Formatter(out, room, *fields).finish(format);
}

BOBBIN_EXPORT size_t strftime_l(char* out, size_t room, const char* format, const tm* fields,
                                locale_t) noexcept {
  return strftime(out, room, format, fields);
}
BOBBIN_ALIAS(__strftime_l, strftime_l);

BOBBIN_EXPORT size_t wcsftime_l(wchar_t* out, size_t room, const wchar_t* format, const tm* fields,
                                locale_t) noexcept {
  return wcsftime(out, room, format, fields);
}
BOBBIN_ALIAS(__wcsftime_l, wcsftime_l);

}  // namespace bobbin::calendar
