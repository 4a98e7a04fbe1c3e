#include "rt/libc/calendar/zone.h"

#include <algorithm>
#include <initializer_list>

namespace bobbin::calendar {
namespace {

// A signed big-endian number.
std::int64_t read_number(const char* bytes, std::size_t size) {
  std::int64_t value = (bytes[0] & 0x80) != 0 ? -1 : 0;
  for (std::size_t at = 0; at != size; ++at)
    value = value << 8 | static_cast<unsigned char>(bytes[at]);
  return value;
}

// How many of the records, each of which starts with a time, are not after `time`.
std::size_t count_until(Seconds time, std::string_view records, std::size_t time_size,
                        std::size_t record_size) {
  std::size_t count = 0;
  for (std::size_t most = records.size() / record_size; count < most;) {
    const std::size_t middle = count + (most - count) / 2;
    if (read_number(&records[middle * record_size], time_size) <= time) {
      count = middle + 1;
    } else {
      most = middle;
    }
  }
  return count;
}

}  // namespace

// A block is a header with six counts, and then the arrays that they count.
bool Zone::read_block(std::string_view& rest, std::size_t time_size) {
  constexpr std::size_t kCountsAt = 20;
  constexpr std::size_t kHeaderSize = 44;
  enum Count : std::size_t { kUtcFlags, kStandardFlags, kLeaps, kChanges, kTypes, kNameBytes };
  if (rest.size() < kHeaderSize || !rest.starts_with("TZif")) return false;
  const char* counts = &rest[kCountsAt];
  rest.remove_prefix(kHeaderSize);

  bool whole = true;
  const auto take = [&](Count which, std::size_t item_size) {
    const auto count = static_cast<std::uint32_t>(read_number(counts + 4 * which, 4));
    whole = whole && count <= rest.size() / item_size;
    const std::string_view array(rest.data(), whole ? count * item_size : 0);
    rest.remove_prefix(array.size());
    return array;
  };
  time_size_ = time_size;
  change_times_ = take(kChanges, time_size);
  change_types_ = take(kChanges, 1);
  types_ = take(kTypes, kTypeSize);
  names_ = take(kNameBytes, 1);
  leaps_ = take(kLeaps, time_size + 4);
  take(kStandardFlags, 1);
  take(kUtcFlags, 1);
  return whole;
}

// From version 2 on, a block with 32-bit times is followed by one with 64-bit times, and by a rule
// between two newlines.
std::optional<Zone> Zone::from_file(std::string_view file) {
  Zone zone;
  std::string_view rest = file;
  if (!zone.read_block(rest, 4)) return std::nullopt;
  if (file[4] != '\0') {
    if (!zone.read_block(rest, 8)) return std::nullopt;
    zone.has_rule_ = rest.size() > 2 && rest.starts_with('\n') && rest.ends_with('\n');
    if (zone.has_rule_) zone.rule_ = Rule({&rest[1], rest.size() - 2});
  }

  const std::size_t type_count = zone.types_.size() / kTypeSize;
  if (type_count == 0 || !zone.names_.ends_with('\0')) return std::nullopt;
  for (const char index : zone.change_types_) {
    if (static_cast<unsigned char>(index) >= type_count) return std::nullopt;
  }
  for (std::size_t at = kTypeSize - 1; at < zone.types_.size(); at += kTypeSize) {
    if (static_cast<unsigned char>(zone.types_[at]) >= zone.names_.size()) return std::nullopt;
  }
  return zone;
}

// A type is an offset, a flag for daylight saving time, and where its name starts.
LocalTime Zone::type(std::size_t index) const {
  const char* record = &types_[index * kTypeSize];
  return {&names_[static_cast<unsigned char>(record[5])],
          static_cast<std::int32_t>(read_number(record, 4)), record[4] != 0};
}

LocalTime Zone::after_change(std::size_t index) const {
  return type(static_cast<unsigned char>(change_types_[index]));
}

LocalTime Zone::at(Seconds time) const {
  if (types_.empty()) return rule_.at(time);
  const std::size_t past = count_until(time, change_times_, time_size_, time_size_);
  if (past == change_types_.size() && has_rule_) return rule_.at(time);
  return past == 0 ? type(0) : after_change(past - 1);
}

std::optional<LocalTime> Zone::latest(bool is_dst) const {
  const LocalTime& ruled = is_dst ? rule_.summer() : rule_.standard();
  if (has_rule_ && ruled.is_dst == is_dst) return ruled;
  for (std::size_t index = change_types_.size(); index-- != 0;) {
    if (after_change(index).is_dst == is_dst) return after_change(index);
  }
  return is_dst || types_.empty() ? std::nullopt : std::optional(type(0));
}

// A record is the time of a leap second, and the sum of all up to it.
Zone::Leaps Zone::leaps_at(Seconds time) const {
  if (leaps_.empty()) return {};
  const std::size_t record_size = time_size_ + 4;
  const std::size_t past = count_until(time, leaps_, time_size_, record_size);
  if (past == 0) return {};
  const char* record = &leaps_[(past - 1) * record_size];
  const Seconds sum = read_number(record + time_size_, 4);
  const Seconds sum_before = past == 1 ? 0 : read_number(record - 4, 4);
  return {sum, sum > sum_before && read_number(record, time_size_) == time};
}

std::optional<LocalTime> Zone::to_fields(Seconds time, tm& fields) const {
  if (time < -kFarthest || time > kFarthest) return std::nullopt;
  const LocalTime local = at(time);
  const Leaps leaps = leaps_at(time);
  if (!split(time + local.offset - leaps.so_far, fields)) return std::nullopt;
  fields.tm_sec += leaps.during_one ? 1 : 0;
  fields.tm_isdst = local.is_dst ? 1 : 0;
  fields.tm_gmtoff = local.offset;
  return local;
}

// The offset that the clocks had at the nearest time when daylight saving was on, or off. Probing
// once a week finds the shortest such period on record.
Seconds Zone::offset_if(bool is_dst, Seconds time) const {
  constexpr Seconds kStride = 7 * kDay - kHour;
  constexpr Seconds kReach = 381 * kStride;  // seven years and a quarter
  for (Seconds distance = kStride; distance <= kReach; distance += kStride) {
    for (const Seconds probe : {time - distance, time + distance}) {
      if (at(probe).is_dst == is_dst) return clock_offset(probe);
    }
  }
  return clock_offset(time) + (is_dst ? kHour : -kHour);
}

Seconds Zone::from_fields(const tm& fields, Seconds& likely_offset) const {
  // Seconds beyond the minute count as elapsed time, whatever the clocks do meanwhile.
  const Seconds extra = Seconds{fields.tm_sec} - std::clamp(fields.tm_sec, 0, 59);
  const Seconds shown = join(fields) - extra;
  const bool wants_dst = fields.tm_isdst != 0;

  // The offset depends on the answer, so guess and correct.
  Seconds time = shown - likely_offset;
  Seconds next = shown - clock_offset(time);
  for (int round = 0; round != 4 && next != time; ++round) {
    time = next;
    next = shown - clock_offset(time);
  }
  if (next != time) {
    // The clocks skipped this time, and the guesses alternate between its two readings. Take the
    // one by the clock asked for, or else by the clock before the jump.
    const bool by_flag = fields.tm_isdst >= 0 && at(time).is_dst != at(next).is_dst;
    if (by_flag ? at(time).is_dst == wants_dst : next > time) time = next;
  } else if (fields.tm_isdst >= 0 && at(time).is_dst != wants_dst) {
    time = shown - offset_if(wants_dst, time);
  }
  likely_offset = shown - time;
  return time + extra;
}

}  // namespace bobbin::calendar
