#pragma once

// Sixteen of these make 4 MiB on a 64-bit target, and 256 KiB on a 32-bit one.
enum { kBlockSize = sizeof(void*) == 8 ? 256 << 10 : 16 << 10 };
