// The functions of <time.h> that turn a time_t into fields and back.
#include <errno.h>
#include <time.h>

#include <utility>

#include "rt/base/export.h"
#include "rt/kernel/errno.h"
#include "rt/libc/calendar/local.h"

namespace bobbin::calendar {

// What gmtime and localtime return, for either width of time_t.
inline constinit tm shared_fields = {};

namespace {

tm* report(bool fits, tm* fields) {
  if (!fits) kernel::fail(EOVERFLOW);
  return fits ? fields : nullptr;
}

// Returns `time`, and brings the fields that it came from into their usual ranges.
time_t normalize(Seconds time, tm* fields, bool (*to_fields)(Seconds, tm&)) {
  if (!std::in_range<time_t>(time) || !to_fields(time, *fields)) return kernel::fail(EOVERFLOW);
  return static_cast<time_t>(time);
}

}  // namespace
}  // namespace bobbin::calendar

// Inside a namespace, gcc would not give the exports the names that the header asks for.
using namespace bobbin::calendar;

BOBBIN_EXPORT tm* gmtime_r(const time_t* time, tm* fields) noexcept {
  return report(to_utc(*time, *fields), fields);
}

BOBBIN_EXPORT tm* gmtime(const time_t* time) noexcept { return gmtime_r(time, &shared_fields); }

BOBBIN_EXPORT tm* localtime_r(const time_t* time, tm* fields) noexcept {
  return report(to_local(*time, *fields), fields);
}

BOBBIN_EXPORT tm* localtime(const time_t* time) noexcept {
  refresh_zone();
  return localtime_r(time, &shared_fields);
}

BOBBIN_EXPORT time_t timegm(tm* fields) noexcept {
  return normalize(join(*fields), fields, to_utc);
}

BOBBIN_EXPORT time_t mktime(tm* fields) noexcept {
  return normalize(from_local(*fields), fields, to_local);
}

// With a 64-bit time_t on a 32-bit target, the header makes this another name for mktime.
#ifndef __USE_TIME_BITS64
BOBBIN_ALIAS(timelocal, mktime);
#endif

BOBBIN_EXPORT char* ctime(const time_t* time) noexcept {
  const tm* fields = localtime(time);
  return fields ? asctime(fields) : nullptr;
}

BOBBIN_EXPORT char* ctime_r(const time_t* time, char* text) noexcept {
  tm fields = {};
  return localtime_r(time, &fields) ? asctime_r(&fields, text) : nullptr;
}

// Subtracting without a sign cannot overflow, and leaves one rounding.
BOBBIN_EXPORT double difftime(time_t end, time_t start) noexcept {
  const auto distance = static_cast<std::uint64_t>(end) - static_cast<std::uint64_t>(start);
  return end >= start ? static_cast<double>(distance) : -static_cast<double>(-distance);
}
