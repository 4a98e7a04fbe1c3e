#include <dlfcn.h>
#include <unistd.h>

#include <atomic>

#include "tests/stress/stress.h"

namespace bobbin::stress {
namespace {

// Entries close long before their slot comes round again, so a small ring is enough, and the
// ledger's own memory stays flat. An entry that lasts is skipped.
constexpr long kSlots = 1 << 12;
std::atomic<long> slots[kSlots];
std::atomic<long> last_entry, open_count;

}  // namespace

long open_entry() {
  expect(++open_count < kSlots, "objects are destroyed");
  for (;;) {
    const long entry = ++last_entry;
    long empty = 0;
    if (slots[entry % kSlots].compare_exchange_strong(empty, entry)) return entry;
  }
}

void close_entry(long entry) {
  expect(entry > 0 && slots[entry % kSlots].exchange(0) == entry, "an object is destroyed once");
  --open_count;
}

long open_entries() { return open_count; }

int try_start(pthread_t& thread, Body body, void* argument, std::size_t stack_size) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  // Some targets' smallest stack is larger than 64 KiB.
  while (stack_size != 0 && pthread_attr_setstacksize(&attributes, stack_size) != 0)
    stack_size *= 2;
  const int error = pthread_create(&thread, &attributes, body, argument);
  pthread_attr_destroy(&attributes);
  return error;
}

pthread_t start(Body body, void* argument, std::size_t stack_size) {
  pthread_t thread;
  expect(try_start(thread, body, argument, stack_size) == 0, "a thread starts");
  return thread;
}

void join(pthread_t thread) { expect(pthread_join(thread, nullptr) == 0, "a thread is joined"); }

void wait_until(bool (*done)(), const char* claim) {
  for (int milliseconds = 0; !done(); ++milliseconds) {
    expect(milliseconds < 30'000, claim);
    usleep(1000);
  }
}

OpenPlugin try_open(const char* path) {
  void* handle = dlopen(path, RTLD_NOW);
  if (!handle) return {};
  return {handle, static_cast<const Plugin*>(dlsym(handle, "plugin"))};
}

OpenPlugin open_plugin(const char* path) {
  const OpenPlugin plugin = try_open(path);
  if (!plugin.calls) fail(dlerror());
  return plugin;
}

void close_plugin(OpenPlugin& plugin) {
  expect(dlclose(plugin.handle) == 0, "a plugin closes");
  plugin = {};
}

}  // namespace bobbin::stress
