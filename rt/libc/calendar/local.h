// The process's own time zone, which TZ names. Any thread may call these at any time.
#pragma once

#include "rt/libc/calendar/civil.h"

namespace bobbin::calendar {

// tzset: looks at TZ again.
void refresh_zone();

// These use the zone as it was last refreshed. Each fails, and leaves `fields` alone, if the year
// does not fit.
bool to_local(Seconds time, tm& fields);
bool to_utc(Seconds time, tm& fields);

Seconds from_local(const tm& fields);

}  // namespace bobbin::calendar
