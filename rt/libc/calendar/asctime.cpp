#include <errno.h>
#include <stdio.h>
#include <time.h>

#include "rt/base/export.h"
#include "rt/kernel/errno.h"
#include "rt/libc/calendar/civil.h"
#include "rt/libc/locale/time_names.h"

namespace bobbin::calendar {
namespace {

char* describe(const tm& fields, char* text, size_t room) {
  const int length =
      snprintf(text, room, "%s %s%3d %.2d:%.2d:%.2d %lld\n",
               locale::time_name(ABDAY_1, 7, fields.tm_wday, "???"),
               locale::time_name(ABMON_1, 12, fields.tm_mon, "???"), fields.tm_mday, fields.tm_hour,
               fields.tm_min, fields.tm_sec, static_cast<long long>(fields.tm_year) + kTmYearZero);
  if (static_cast<size_t>(length) < room) return text;
  kernel::fail(EOVERFLOW);
  return nullptr;
}

}  // namespace

BOBBIN_EXPORT char* asctime_r(const tm* fields, char* text) noexcept {
  return describe(*fields, text, sizeof "Thu Jan  1 00:00:00 1970\n");
}

BOBBIN_EXPORT char* asctime(const tm* fields) noexcept {
  static constinit char text[80] = {};  // enough for any five ints
  return describe(*fields, text, sizeof text);
}

}  // namespace bobbin::calendar
