#pragma once

static __thread int initialised = 5;
static __thread volatile char zeros[kSize];

// Tells whether this thread's block was as the file describes it, and leaves it otherwise.
int is_fresh(void) { return initialised++ == 5 && zeros[0]++ == 0 && zeros[kSize - 1]++ == 0; }
