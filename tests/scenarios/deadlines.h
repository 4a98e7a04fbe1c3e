// Deadlines, for the scenarios of timed waits.
#pragma once

#include <stdbool.h>
#include <time.h>

// A moment that many milliseconds from now.
static inline struct timespec after(clockid_t clock, long milliseconds) {
  struct timespec time;
  clock_gettime(clock, &time);
  const long nanoseconds = time.tv_nsec + milliseconds % 1000 * 1000000;
  time.tv_sec += milliseconds / 1000 + nanoseconds / 1000000000;
  time.tv_nsec = nanoseconds % 1000000000;
  return time;
}

static inline bool has_passed(clockid_t clock, struct timespec moment) {
  const struct timespec now = after(clock, 0);
  return now.tv_sec > moment.tv_sec ||
         (now.tv_sec == moment.tv_sec && now.tv_nsec >= moment.tv_nsec);
}

static const struct timespec kBadTime = {0, 1000000000};
static const struct timespec kBeforeTheEpoch = {-1, 0};
