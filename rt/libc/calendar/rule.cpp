#include "rt/libc/calendar/rule.h"

#include <algorithm>
#include <optional>

#include "rt/libc/locale/ascii.h"

namespace bobbin::calendar {

class Rule::Parser {
 public:
  explicit Parser(std::string_view text) : rest_(text) {}

  // Three or more letters, or between < and > also digits and signs. Empty if there is none.
  std::string_view name() {
    const bool quoted = skip('<');
    const auto* end = std::ranges::find_if_not(rest_, [=](char letter) {
      return ascii::is_alpha(letter) ||
             (quoted && (ascii::is_digit(letter) || letter == '+' || letter == '-'));
    });
    const std::string_view found(rest_.begin(), end);
    rest_.remove_prefix(found.size());
    return found.size() >= 3 && (!quoted || skip('>')) ? found : std::string_view();
  }

  // [+-]hours[:minutes[:seconds]]
  std::optional<std::int32_t> duration(int most_hours) {
    const bool negative = skip('-');
    if (!negative) skip('+');
    const int hours = number();
    if (hours < 0) return std::nullopt;
    std::int32_t seconds = std::min(hours, most_hours) * 3600;
    if (skip(':')) seconds += std::clamp(number(), 0, 59) * 60;
    if (skip(':')) seconds += std::clamp(number(), 0, 59);
    return negative ? -seconds : seconds;
  }

  // ",Mmonth.week.day", ",Jday" or ",day", and then perhaps "/time".
  std::optional<Change> change(Change if_absent) {
    skip(',');
    if (rest_.empty()) return if_absent;
    Change found = {};
    bool valid = false;
    if (skip('M')) {
      found = {Change::Form::kMonthWeekDay, number(), skip('.') ? number() : -1,
               skip('.') ? number() : -1};
      valid = within(found.month, 1, 12) && within(found.week, 1, 5) && within(found.day, 0, 6);
    } else {
      const bool julian = skip('J');
      found = {julian ? Change::Form::kDayWithoutLeap : Change::Form::kDayOfYear, 0, 0, number()};
      valid = within(found.day, julian ? 1 : 0, 365);
    }
    if (skip('/')) found.clock = duration(167).value_or(found.clock);
    return valid ? std::optional(found) : std::nullopt;
  }

 private:
  static bool within(int value, int least, int most) { return value >= least && value <= most; }

  bool skip(char wanted) {
    const bool found = rest_.starts_with(wanted);
    if (found) rest_.remove_prefix(1);
    return found;
  }

  // -1 if there is none.
  int number() {
    int value = -1;
    for (; !rest_.empty() && ascii::is_digit(rest_[0]); rest_.remove_prefix(1)) {
      value = std::clamp(value, 0, 9999) * 10 + (rest_[0] - '0');
    }
    return value;
  }

  std::string_view rest_;
};

Rule::Rule(std::string_view text) {
  Parser parser(text);
  standard_.name = parser.name();
  const auto behind = parser.duration(24);  // TZ counts westwards
  if (standard_.name.empty() || !behind) return;
  standard_.offset = -*behind;

  const std::string_view name = parser.name();
  const std::int32_t offset = -parser.duration(24).value_or(*behind - 3600);
  // POSIX leaves the default days open. Everyone uses those of the United States.
  const auto start = parser.change({Change::Form::kMonthWeekDay, 3, 2, 0});
  const auto end = parser.change({Change::Form::kMonthWeekDay, 11, 1, 0});
  if (name.empty() || !start || !end) return;
  summer_ = {name, offset, true};
  start_ = *start;
  end_ = *end;
}

Seconds Rule::Change::in_year(std::int64_t year) const {
  std::int64_t date = 0;
  if (form == Form::kMonthWeekDay) {
    date = first_of_month(year, month - 1);
    date += floor_remainder(day - weekday_of(date), 7) + 7 * (week - 1);
    if (date >= first_of_month(year, month)) date -= 7;  // week 5 is the last, whichever that is
  } else if (form == Form::kDayWithoutLeap) {
    date = first_of_month(year, 0) + day - (is_leap(year) && day >= 60 ? 0 : 1);
  } else {
    date = first_of_month(year, 0) + day;
  }
  return date * kDay + clock;
}

LocalTime Rule::at(Seconds time) const {
  if (!summer_.is_dst) return standard_;
  const std::int64_t year = date_of(floor_divide(time + standard_.offset, kDay)).year;
  const Seconds start = start_.in_year(year) - standard_.offset;
  const Seconds end = end_.in_year(year) - summer_.offset;
  // In the southern hemisphere, summer ends before it starts.
  const bool is_summer = start <= end ? time >= start && time < end : time >= start || time < end;
  return is_summer ? summer_ : standard_;
}

}  // namespace bobbin::calendar
