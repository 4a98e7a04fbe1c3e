// Independent jobs, spread over the processors.
#pragma once

#include <cstddef>
#include <functional>

namespace bobbin::toolchain {

std::size_t usable_processors();

// Calls job(0) .. job(count - 1) on `workers` threads (0: one per usable processor). After a job
// throws, no more are started, and the exception of the lowest such job is thrown again here.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& job,
                  std::size_t workers = 0);

}  // namespace bobbin::toolchain
