// A time zone: a history of changes, from a TZif file, and a rule for all the time after it.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "rt/libc/calendar/rule.h"

namespace bobbin::calendar {

// Keeps views of the text or the file that it is made from.
class Zone {
 public:
  constexpr Zone() = default;
  explicit Zone(const Rule& rule) : rule_(rule), has_rule_(true) {}

  // Nothing unless the file is sound.
  static std::optional<Zone> from_file(std::string_view file);

  LocalTime at(Seconds time) const;

  // The latest standard time or daylight saving time of the zone, if it has ever had one.
  std::optional<LocalTime> latest(bool is_dst) const;

  // Sets all the fields, unless the year does not fit. `tm_zone` is left to the caller.
  std::optional<LocalTime> to_fields(Seconds time, tm& fields) const;

  // The time at which the clocks show `fields`. If they do so twice, `tm_isdst` decides, and
  // failing that `likely_offset`, which is then updated.
  Seconds from_fields(const tm& fields, Seconds& likely_offset) const;

 private:
  static constexpr std::size_t kTypeSize = 6;

  // Zones under "right/" count leap seconds in time_t.
  struct Leaps {
    Seconds so_far = 0;
    bool during_one = false;
  };

  bool read_block(std::string_view& rest, std::size_t time_size);
  LocalTime type(std::size_t index) const;
  LocalTime after_change(std::size_t index) const;
  Leaps leaps_at(Seconds time) const;
  Seconds clock_offset(Seconds time) const { return at(time).offset - leaps_at(time).so_far; }
  Seconds offset_if(bool is_dst, Seconds time) const;

  // Arrays in the file, whose numbers are big-endian.
  std::string_view change_times_;
  std::string_view change_types_;
  std::string_view types_;
  std::string_view names_;
  std::string_view leaps_;
  std::size_t time_size_ = 0;

  Rule rule_;
  bool has_rule_ = false;
};

}  // namespace bobbin::calendar
