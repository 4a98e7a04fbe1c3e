// For scenarios that make many small claims. Only a false one is printed, with its line; `passed`
// then sums up the group.
#pragma once

#include <errno.h>
#include <string.h>

#include "support.h"

static int failed_checks;

static inline void check_at(bool holds, const char* claim, int line) {
  if (holds) return;
  printf("line %d (errno %d): %s\n", line, errno, claim);
  ++failed_checks;
}

#define CHECK(claim) check_at(claim, #claim, __LINE__)

// The call returns -1, or null, and sets errno to `error`.
#define FAILS(call, error) check_at((errno = 0, (call) == -1 && errno == (error)), #call, __LINE__)
#define FAILS_NULL(call, error) check_at((errno = 0, !(call) && errno == (error)), #call, __LINE__)

static inline void passed(const char* group) {
  show(group, failed_checks == 0);
  failed_checks = 0;
}

static inline bool same(const char* text, const char* wanted) {
  return text != NULL && strcmp(text, wanted) == 0;
}
