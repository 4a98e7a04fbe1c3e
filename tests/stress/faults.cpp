// The subject of faults.sh, which makes one system call of each run fail. Whichever operation that
// hits must report it, and succeed when tried again. The last line says what the process still
// holds at the end, for comparison with a run in which nothing failed.
#include <dlfcn.h>
#include <semaphore.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <iterator>

#include "tests/stress/stress.h"
#include "tests/stress/usage.h"

namespace bobbin::stress {
namespace {

constexpr int kThreads = 3;
constexpr int kKeys = 20'000;  // Enough that both the table and a thread's values must grow.

OpenPlugin plugins[std::size(kPlugins)];
sem_t may_end;

// Output needs no memory, so that the fault always hits something under test.
void say(const char* line) {
  expect(write(STDOUT_FILENO, line, std::strlen(line)) > 0, "a line is written");
}

// `operation` returns whether it succeeded.
template <typename Operation>
void at_most_twice(const char* report, Operation operation) {
  if (operation()) return;
  say(report);
  expect(operation(), "a second try succeeds");
}

bool succeeded(int error, int expected_error) {
  expect(error == 0 || error == expected_error, "the error is the documented one");
  return error == 0;
}

void* use_plugins(void* /*unused*/) {
  for (const OpenPlugin& plugin : plugins) {
    if (plugin.calls) expect(plugin.calls->cell().value++ == kInitialValue, "a cell is fresh");
  }
  return nullptr;
}

pthread_t start_waiter() {
  const Body body = [](void*) {
    sem_wait(&may_end);
    return use_plugins(nullptr);
  };
  pthread_t thread;
  at_most_twice("refused pthread_create\n",
                [&] { return succeeded(try_start(thread, body, nullptr), EAGAIN); });
  return thread;
}

void load(std::size_t index) {
  at_most_twice("refused dlopen\n", [&] {
    const long entries = open_entries();
    plugins[index] = try_open(kPlugins[index]);
    if (plugins[index].handle) return true;
    const char* error = dlerror();
    expect(error && std::strstr(error, kPlugins[index]), "dlerror names the library");
    expect(open_entries() == entries, "a failed dlopen constructs nothing");
    return false;
  });
}

void set_keys() {
  static pthread_key_t keys[kKeys];
  for (pthread_key_t& key : keys) {
    at_most_twice("refused pthread_key_create\n",
                  [&] { return succeeded(pthread_key_create(&key, nullptr), ENOMEM); });
    at_most_twice("refused pthread_setspecific\n",
                  [&] { return succeeded(pthread_setspecific(key, &key), ENOMEM); });
  }
  for (pthread_key_t& key : keys) expect(pthread_getspecific(key) == &key, "a key keeps its value");
}

}  // namespace

void survive_one_fault(bool with_plugins) {
  say("started\n");
  sem_init(&may_end, 0, 0);

  // Threads and plugins alternate, so that each has to prepare blocks for the other.
  pthread_t threads[kThreads + 1];
  for (std::size_t i = 0; i < kThreads; ++i) {
    if (with_plugins) load(i);
    threads[i] = start_waiter();
  }
  threads[kThreads] = start_waiter();
  set_keys();

  use_plugins(nullptr);
  for (std::size_t i = 0; i < std::size(threads); ++i) sem_post(&may_end);
  for (const pthread_t thread : threads) join(thread);
  for (OpenPlugin& plugin : plugins) {
    if (plugin.handle) close_plugin(plugin);
  }
  expect(open_entries() == 0, "every plugin is unloaded");

  const Usage usage = measure_usage();
  char line[64];
  std::snprintf(line, sizeof line, "holds %ld %ld\n", usage.mapped_kib, usage.descriptors);
  say(line);
}

}  // namespace bobbin::stress
