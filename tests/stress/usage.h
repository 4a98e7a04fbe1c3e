// What the process holds, by the kernel's account.
#pragma once

namespace bobbin::stress {

struct Usage {
  long resident_kib = 0;  // Anonymous memory only: the kernel may drop and refill a file's pages.
  long mapped_kib = 0;
  long mappings = 0;
  long descriptors = 0;
};

Usage measure_usage();
long count_kernel_threads();

}  // namespace bobbin::stress
