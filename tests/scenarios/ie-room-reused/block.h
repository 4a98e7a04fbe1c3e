// A block of kSixteenths sixteenths of the promised room, which knows whether it has been used.
#pragma once

enum { kSize = kSixteenths * (sizeof(void*) == 8 ? 256 << 10 : 16 << 10) };
static __thread volatile char block[kSize] __attribute__((tls_model("initial-exec")));

int is_fresh(void) { return block[0]++ == 0 && block[kSize - 1]++ == 0; }
