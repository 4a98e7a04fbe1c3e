// Much of one thing. Each workload runs twice, the second time with ten times the work. The
// runtime's caches are full by the end of the first run, so whatever the second adds is a leak.
#include <cxxabi.h>
#include <semaphore.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <iterator>
#include <vector>

#include "tests/stress/stress.h"
#include "tests/stress/usage.h"

extern "C" void* __dso_handle;

namespace bobbin::stress {
namespace {

constexpr std::size_t kSmallStack = 64 << 10;

// How much a process may grow and still count as flat. What exactly the caches hold at the moment
// of measuring depends on how threads happened to overlap.
constexpr Usage kSlack = {.resident_kib = 1024, .mapped_kib = 64 << 10, .mappings = 16};

// More than the runtime keeps for reuse.
constexpr long kThreadsToFillCache = 300;

const long threads_at_rest = count_kernel_threads();

// Takes what a real thread takes: a thread_local with a destructor, a key's value and some heap.
void* use_thread_state(void* /*unused*/) {
  static const pthread_key_t key = [] {
    pthread_key_t made;
    expect(pthread_key_create(&made, std::free) == 0, "a key is made");
    return made;
  }();
  thread_local Cell cell;
  thread_local const std::vector<char> buffer(100);
  expect(cell.value++ == kInitialValue && !pthread_getspecific(key), "a thread starts fresh");
  expect(pthread_setspecific(key, std::malloc(32)) == 0, "a key is set");
  return nullptr;
}

[[noreturn]] void* sleep_for_ever(void* /*unused*/) {
  for (;;) pause();
}

double time_per_unit(void (*workload)(long), long count) {
  timespec begin{};
  timespec end{};
  clock_gettime(CLOCK_MONOTONIC, &begin);
  workload(count);
  clock_gettime(CLOCK_MONOTONIC, &end);
  wait_until([] { return count_kernel_threads() <= threads_at_rest; }, "all threads end");
  const double microseconds = 1e6 * static_cast<double>(end.tv_sec - begin.tv_sec) +
                              1e-3 * static_cast<double>(end.tv_nsec - begin.tv_nsec);
  return microseconds / static_cast<double>(count);
}

}  // namespace

void live_threads(long count) {
  static pthread_barrier_t all_alive;
  pthread_barrier_init(&all_alive, nullptr, static_cast<unsigned>(count));
  std::vector<pthread_t> threads(static_cast<std::size_t>(count));
  const Body body = [](void*) -> void* {
    use_thread_state(nullptr);
    pthread_barrier_wait(&all_alive);
    return nullptr;
  };
  for (pthread_t& thread : threads) thread = start(body, nullptr, kSmallStack);
  for (const pthread_t thread : threads) join(thread);
  pthread_barrier_destroy(&all_alive);
}

void joined_threads(long count) {
  for (long i = 0; i < count; ++i) join(start(use_thread_state, nullptr));
}

void detached_threads(long count) {
  static sem_t has_run;
  [[maybe_unused]] static const int once = sem_init(&has_run, 0, 0);
  const Body body = [](void*) -> void* {
    use_thread_state(nullptr);
    sem_post(&has_run);  // The next thread starts while this one is still ending.
    return nullptr;
  };
  for (long i = 0; i < count; ++i) {
    expect(pthread_detach(start(body, nullptr, kSmallStack)) == 0, "a thread is detached");
    sem_wait(&has_run);
  }
}

void dlopen_cycles(long count) {
  // A second thread, for which each load must prepare a block too.
  const pthread_t bystander = start(sleep_for_ever, nullptr);
  for (long i = 0; i < count; ++i) {
    OpenPlugin plugin = open_plugin(kPlugins[i % std::ssize(kPlugins)]);
    expect(plugin.calls->cell().value++ == kInitialValue, "a plugin starts fresh");
    close_plugin(plugin);
    expect(open_entries() == 0, "dlclose unloads");
  }
  pthread_cancel(bystander);
  join(bystander);
}

void destructors(long count) {
  static long pending;
  const Body body = [](void* wanted) -> void* {
    const auto destroy = [](void* number) {
      expect(reinterpret_cast<long>(number) == pending--, "destructors run newest first");
    };
    while (pending < *static_cast<long*>(wanted)) {
      void* number = reinterpret_cast<void*>(++pending);
      expect(abi::__cxa_thread_atexit(destroy, number, &__dso_handle) == 0, "one is registered");
    }
    return nullptr;
  };
  join(start(body, &count));
  expect(pending == 0, "every destructor runs");
}

void check_flat(const char* name, void (*workload)(long), long count) {
  if (workload == detached_threads) live_threads(kThreadsToFillCache);
  // The runtime keeps its small records for reuse: as many as there were threads at the peak.
  if (workload == live_threads) live_threads(std::max(count, kThreadsToFillCache));
  const double early = time_per_unit(workload, count / 10);
  const Usage before = measure_usage();
  const double late = time_per_unit(workload, count);
  const Usage after = measure_usage();

  std::printf("%s: %.3f us each for %ld, %.3f us for %ld\n", name, early, count / 10, late, count);
  if (!emulated)
    std::printf("  resident KiB %ld -> %ld\n", before.resident_kib, after.resident_kib);
  std::printf("  mapped KiB %ld -> %ld, mappings %ld -> %ld, descriptors %ld -> %ld\n",
              before.mapped_kib, after.mapped_kib, before.mappings, after.mappings,
              before.descriptors, after.descriptors);
  expect(emulated || after.resident_kib <= before.resident_kib + kSlack.resident_kib,
         "memory stays flat");
  expect(after.mapped_kib <= before.mapped_kib + kSlack.mapped_kib, "address space stays flat");
  expect(after.mappings <= before.mappings + kSlack.mappings, "mappings stay flat");
  expect(after.descriptors == before.descriptors, "descriptors stay flat");
}

void count_threads_until_refused(long stack_size) {
  constexpr long kEnough = 4000;
  long count = 0;
  for (pthread_t thread; count < kEnough; ++count) {
    const int error = try_start(thread, sleep_for_ever, {}, static_cast<std::size_t>(stack_size));
    expect(error == 0 || error == EAGAIN, "a refusal is EAGAIN");
    if (error != 0) break;
  }
  dprintf(STDOUT_FILENO, "%ld\n", count);  // There may be no room for a stream's buffer.
}

}  // namespace bobbin::stress
