// PATH_MAX and its kin. In a freestanding build, clang's <limits.h> has only those of standard C.
#pragma once

// IWYU pragma: begin_exports
#include <climits>
// The system's own <limits.h> would include these.
#include <bits/posix1_lim.h>
#include <bits/posix2_lim.h>
#include <bits/xopen_lim.h>
// IWYU pragma: end_exports
