// A time zone as POSIX writes it in TZ, such as "CET-1CEST,M3.5.0,M10.5.0/3": standard time, and
// perhaps daylight saving time with the days on which it starts and ends each year.
#pragma once

#include <string_view>

#include "rt/libc/calendar/civil.h"

namespace bobbin::calendar {

// What the clocks of a zone show at some time.
struct LocalTime {
  std::string_view name;
  std::int32_t offset = 0;  // seconds ahead of UTC
  bool is_dst = false;
};

class Rule {
 public:
  constexpr Rule() = default;

  // Takes as much of `text` as makes sense, as glibc does: the rest is like UTC. Keeps views of it.
  explicit Rule(std::string_view text);

  LocalTime at(Seconds time) const;

  const LocalTime& standard() const { return standard_; }
  const LocalTime& summer() const { return summer_.is_dst ? summer_ : standard_; }

 private:
  struct Change {
    enum class Form { kMonthWeekDay, kDayOfYear, kDayWithoutLeap };
    Form form;
    int month, week, day;
    Seconds clock = 2 * kHour;  // on the clock that is about to change

    Seconds in_year(std::int64_t year) const;
  };
  class Parser;

  LocalTime standard_;
  LocalTime summer_;
  Change start_ = {};
  Change end_ = {};
};

}  // namespace bobbin::calendar
