#include "toolchain/support/parallel.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

namespace bobbin::toolchain {
std::size_t usable_processors() {
  cpu_set_t usable;
  if (sched_getaffinity(0, sizeof usable, &usable) != 0) return std::thread::hardware_concurrency();
  return static_cast<std::size_t>(CPU_COUNT(&usable));
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& job,
                  std::size_t workers) {
  std::vector<std::exception_ptr> errors(count);
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < count; index = next++) {
      try {
        job(index);
      } catch (...) {
        errors[index] = std::current_exception();
        next = count;
      }
    }
  };
  {
    workers = std::min(count, workers != 0 ? workers : usable_processors());
    std::vector<std::jthread> helpers;
    while (helpers.size() + 1 < workers) helpers.emplace_back(work);
    work();
  }
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

}  // namespace bobbin::toolchain
