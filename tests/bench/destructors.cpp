// Threads that each construct and destroy 500 thread_local objects.
#include <utility>

#include "bench.h"

namespace {

struct Counter {
  ~Counter() { KEEP(uses); }
  int uses = 0;
};

template <int kNumber>
[[gnu::noinline]] void use_counter() {
  thread_local Counter counter;
  ++counter.uses;
}

template <int... kNumbers>
void use_counters(std::integer_sequence<int, kNumbers...> /*numbers*/) {
  [[maybe_unused]] const int in_order[] = {(use_counter<kNumbers>(), 0)...};
}

void* use_all(void* argument) {
  use_counters(std::make_integer_sequence<int, 500>());
  return argument;
}

}  // namespace

int main(int argc, char** argv) {
  const Workload workloads[] = {{"create", [](long steps) { in_turn(steps, use_all); }, nullptr},
                                {}};
  return run_workload(argc, argv, workloads);
}
