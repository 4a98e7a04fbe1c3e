// The Gregorian calendar, for any year that fits in a `tm`. Days count from 1 January 1970.
//
// The arithmetic starts each year on 1 March. The leap day then comes last, and the months before
// it repeat the lengths 31, 30, 31, 30, 31: 153 days in five months.
#pragma once

#include <time.h>

#include <climits>
#include <cstdint>

namespace bobbin::calendar {

using Seconds = std::int64_t;

inline constexpr Seconds kHour = 3600;
inline constexpr Seconds kDay = 24 * kHour;
inline constexpr std::int64_t kTmYearZero = 1900;
inline constexpr int kDaysIn400Years = 146097;
inline constexpr int kDaysFromYearZero = 719468;  // from 1 March of the year 0

// Beyond this no year fits in a `tm`, and within it no sum in this folder overflows.
inline constexpr Seconds kFarthest = Seconds{1} << 57;

constexpr std::int64_t floor_divide(std::int64_t value, std::int64_t divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

constexpr int floor_remainder(std::int64_t value, std::int64_t divisor) {
  return static_cast<int>(value - floor_divide(value, divisor) * divisor);
}

constexpr bool is_leap(std::int64_t year) {
  return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
}

// The day on which a month begins. January is 0, and a month may lie outside its year.
constexpr std::int64_t first_of_month(std::int64_t year, std::int64_t month) {
  const std::int64_t march_year = year + floor_divide(month - 2, 12);
  const int years = floor_remainder(march_year, 400);
  const int days =
      years * 365 + years / 4 - years / 100 + (153 * floor_remainder(month - 2, 12) + 2) / 5;
  return floor_divide(march_year, 400) * kDaysIn400Years + days - kDaysFromYearZero;
}

// Sunday is 0.
constexpr int weekday_of(std::int64_t day) { return floor_remainder(day + 4, 7); }

struct Date {
  std::int64_t year;
  int month, day_of_month, day_of_year;  // counted as in a `tm`
};

constexpr Date date_of(std::int64_t day) {
  const int in_era = floor_remainder(day + kDaysFromYearZero, kDaysIn400Years);
  const int years = (in_era - in_era / 1460 + in_era / 36524 - in_era / 146096) / 365;
  const int since_march = in_era - (years * 365 + years / 4 - years / 100);
  const int months = (5 * since_march + 2) / 153;
  const int day_of_month = since_march - (153 * months + 2) / 5 + 1;
  const std::int64_t year = floor_divide(day + kDaysFromYearZero, kDaysIn400Years) * 400 + years;
  if (months >= 10) return {year + 1, months - 10, day_of_month, since_march - 306};
  return {year, months + 2, day_of_month, since_march + (is_leap(years) ? 60 : 59)};
}

// The date and time of `fields` as if in UTC. Each field may lie outside its usual range.
constexpr Seconds join(const tm& fields) {
  const std::int64_t day =
      first_of_month(fields.tm_year + kTmYearZero, fields.tm_mon) + fields.tm_mday - 1;
  return day * kDay + fields.tm_hour * kHour + fields.tm_min * Seconds{60} + fields.tm_sec;
}

// Sets the date and time of `fields`, unless the year does not fit.
constexpr bool split(Seconds time, tm& fields) {
  const std::int64_t day = floor_divide(time, kDay);
  const Date date = date_of(day);
  if (date.year - kTmYearZero < INT_MIN || date.year - kTmYearZero > INT_MAX) return false;
  const int in_day = floor_remainder(time, kDay);
  fields.tm_sec = in_day % 60;
  fields.tm_min = in_day / 60 % 60;
  fields.tm_hour = in_day / 3600;
  fields.tm_mday = date.day_of_month;
  fields.tm_mon = date.month;
  fields.tm_year = static_cast<int>(date.year - kTmYearZero);
  fields.tm_wday = weekday_of(day);
  fields.tm_yday = date.day_of_year;
  return true;
}

static_assert(first_of_month(1970, 0) == 0 && first_of_month(2000, 2) == 11017);
static_assert(date_of(11016).day_of_month == 29 && date_of(-1).day_of_year == 364);

}  // namespace bobbin::calendar
