// strptime. Conversions fill in fields as they come; those that follow from others (the day of the
// week from a date, a date from a week's number) are worked out at the end.
#include <strings.h>
#include <time.h>

#include <string_view>

#include "rt/base/export.h"
#include "rt/libc/calendar/local.h"
#include "rt/libc/locale/ascii.h"
#include "rt/libc/locale/time_names.h"

namespace bobbin::calendar {
namespace {

class Parser {
 public:
  Parser(const char* text, tm& fields) : text_(text), fields_(fields) {}

  const char* parse(const char* format) {
    if (!follow(format)) return nullptr;
    complete();
    return text_;
  }

 private:
  bool follow(const char* format) {
    while (*format != '\0') {
      const char wanted = *format++;
      if (ascii::is_space(wanted)) {
        skip_spaces();
      } else if (wanted != '%') {
        if (!skip(wanted)) return false;
      } else {
        format += __builtin_strspn(format, "_-^#0123456789");  // strftime's flags mean nothing here
        if (*format == 'E' || *format == 'O') ++format;
        if (!convert(*format++)) return false;
      }
    }
    return true;
  }

  bool convert(char conversion) {
    if (const char* format = locale::expand_conversion(conversion)) return follow(format);
    const auto among = [=](std::string_view set) { return set.contains(conversion); };
    has_date_ |= among("bBhCdemyY");
    has_month_ |= among("bBhm");
    has_day_of_month_ |= among("de");
    has_weekday_ |= among("aAuw");
    has_day_of_year_ |= conversion == 'j';
    if (among("HkIl")) twelve_hours_ = among("Il");
    if (among("yY")) short_year_ = conversion == 'y';
    if (among("UW")) week_start_ = conversion == 'W' ? 1 : 0;

    int unused = 0;
    // clang-format off
    switch (conversion) {
      case 'a': case 'A': return name(fields_.tm_wday, DAY_1, ABDAY_1, 7);
      case 'b': case 'B': case 'h': return name(fields_.tm_mon, MON_1, ABMON_1, 12);
      case 'C': return number(century_, 0, 99);
      case 'd': case 'e': return number(fields_.tm_mday, 1, 31);
      case 'g': return number(unused, 0, 99);
      case 'G': return number(unused, 0, 9999);
      case 'H': case 'k': return number(fields_.tm_hour, 0, 23);
      case 'I': case 'l': return number(fields_.tm_hour, 1, 12, [](int hour) { return hour % 12; });
      case 'j': return number(fields_.tm_yday, 1, 366, [](int day) { return day - 1; });
      case 'm': return number(fields_.tm_mon, 1, 12, [](int month) { return month - 1; });
      case 'M': return number(fields_.tm_min, 0, 59);
      case 'n': case 't': return skip_spaces();
      case 'p': return name(half_days_, AM_STR, AM_STR, 2);
      case 's': return seconds_since_epoch();
      case 'S': return number(fields_.tm_sec, 0, 61);
      case 'u': return number(fields_.tm_wday, 1, 7, [](int day) { return day % 7; });
      case 'U': case 'W': return number(week_, 0, 53);
      case 'V': return number(unused, 0, 53);
      case 'w': return number(fields_.tm_wday, 0, 6);
      case 'y': return number(fields_.tm_year, 0, 99, [](int year) { return year < 69 ? year + 100 : year; });
      case 'Y': return number(fields_.tm_year, 0, 9999, [](int year) { return year - 1900; });
      case 'z': return offset();
      case 'Z': return skip_word();
      case '%': return skip('%');
      default: return false;
    }
    // clang-format on
  }

  bool skip(char wanted) {
    const bool found = *text_ == wanted;
    if (found) ++text_;
    return found;
  }

  bool skip_spaces() {
    while (ascii::is_space(*text_)) ++text_;
    return true;
  }

  bool skip_word() {
    skip_spaces();
    while (*text_ != '\0' && !ascii::is_space(*text_)) ++text_;
    return true;
  }

  // Stops at as many digits as `most` has, or before one that is sure to make the number too large.
  bool number(int& field, int least, int most, int (*adjust)(int) = nullptr) {
    skip_spaces();
    if (!ascii::is_digit(*text_)) return false;
    int value = 0;
    for (int room = most; room != 0 && value * 10 <= most && ascii::is_digit(*text_); room /= 10) {
      value = value * 10 + (*text_++ - '0');
    }
    if (value < least || value > most) return false;
    field = adjust ? adjust(value) : value;
    return true;
  }

  bool name(int& field, int full, int abbreviated, int count) {
    for (int index = 0; index != count; ++index) {
      for (const int first : {full, abbreviated}) {
        const std::string_view word = locale::time_text(first + index);
        if (strncasecmp(text_, word.data(), word.size()) != 0) continue;
        text_ += word.size();
        field = index;
        return true;
      }
    }
    return false;
  }

  bool seconds_since_epoch() {
    if (!ascii::is_digit(*text_)) return false;
    Seconds time = 0;
    while (ascii::is_digit(*text_) && time <= kFarthest) time = time * 10 + (*text_++ - '0');
    return to_local(time, fields_);
  }

  // Z, or a sign and hh, hhmm or hh:mm.
  bool offset() {
    skip_spaces();
    const auto two_digits = [this] {
      if (!ascii::is_digit(text_[0]) || !ascii::is_digit(text_[1])) return -1;
      text_ += 2;
      return (text_[-2] - '0') * 10 + (text_[-1] - '0');
    };
    long seconds = 0;
    if (!skip('Z')) {
      const bool negative = skip('-');
      const int hours = negative || skip('+') ? two_digits() : -1;
      if (hours < 0) return false;
      if (text_[0] == ':' && ascii::is_digit(text_[1])) ++text_;
      const int minutes = ascii::is_digit(*text_) ? two_digits() : 0;
      if (minutes < 0 || minutes > 59) return false;
      seconds = (hours * 60L + minutes) * (negative ? -60 : 60);
    }
    fields_.tm_gmtoff = seconds;
    return true;
  }

  void complete() {
    if (twelve_hours_) fields_.tm_hour += 12 * half_days_;
    if (century_ >= 0)
      fields_.tm_year = (short_year_ ? fields_.tm_year % 100 : 0) + (century_ - 19) * 100;

    const std::int64_t year = fields_.tm_year + kTmYearZero;
    const std::int64_t new_year = first_of_month(year, 0);
    const bool by_week = week_start_ >= 0 && has_weekday_;
    if (by_week && !has_day_of_year_) {
      const int first_week = floor_remainder(week_start_ - weekday_of(new_year), 7);
      fields_.tm_yday =
          first_week + 7 * (week_ - 1) + floor_remainder(fields_.tm_wday - week_start_, 7);
    }
    if (by_week || (has_day_of_year_ && has_date_ && !has_weekday_)) {
      const Date date = date_of(new_year + fields_.tm_yday);
      if (!has_month_) fields_.tm_mon = date.month + 12 * static_cast<int>(date.year - year);
      if (!has_day_of_month_) fields_.tm_mday = date.day_of_month;
    }
    // The caller need not have set the fields that the format does not mention.
    if (!has_date_ || fields_.tm_mon < 0 || fields_.tm_mon > 11) return;
    const std::int64_t day = first_of_month(year, fields_.tm_mon) + fields_.tm_mday - 1;
    if (!has_weekday_) fields_.tm_wday = weekday_of(day);
    if (!has_day_of_year_ && !by_week) fields_.tm_yday = static_cast<int>(day - new_year);
  }

  const char* text_;
  tm& fields_;
  bool has_date_ = false;  // any part of one
  bool has_month_ = false;
  bool has_day_of_month_ = false;
  bool has_weekday_ = false;
  bool has_day_of_year_ = false;
  bool twelve_hours_ = false;
  bool short_year_ = false;
  int half_days_ = 0;
  int century_ = -1;
  int week_ = 0;
  int week_start_ = -1;  // the weekday on which `week_` begins
};

}  // namespace

BOBBIN_EXPORT char* strptime(const char* text, const char* format, tm* fields) noexcept {
  return const_cast<char*>(Parser(text, *fields).parse(format));
}

BOBBIN_EXPORT char* strptime_l(const char* text, const char* format, tm* fields,
                               locale_t) noexcept {
  return strptime(text, format, fields);
}

}  // namespace bobbin::calendar
