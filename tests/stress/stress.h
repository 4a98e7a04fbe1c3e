// Workloads that put the runtime under load and faults. The program is an ordinary one, built by
// the system's compiler, so each workload can be run on glibc too.
#pragma once

#include <pthread.h>

#include <cstddef>

#include "tests/stress/plugin.h"

namespace bobbin::stress {

// Prints the claim and the command line, which holds the seed, and ends the process.
[[noreturn]] void fail(const char* claim);

inline void expect(bool holds, const char* claim) {
  if (!holds) fail(claim);
}

// True under QEMU, whose own memory and threads the kernel counts as the program's.
extern bool emulated;

using Body = void* (*)(void*);

// Returns pthread_create's error. A `stack_size` of zero asks for the default.
int try_start(pthread_t& thread, Body body, void* argument, std::size_t stack_size = 0);
pthread_t start(Body body, void* argument, std::size_t stack_size = 0);
void join(pthread_t thread);

// Waits for what detached threads will do by themselves, and fails if that takes too long.
void wait_until(bool (*done)(), const char* claim);

struct OpenPlugin {
  void* handle = nullptr;
  const Plugin* calls = nullptr;
};

// The builds of plugin.cpp, which lie in the working folder.
inline constexpr const char* kPlugins[] = {"./initial-exec.so", "./general.so", "./huge.so"};

// The handle is null if dlopen failed.
OpenPlugin try_open(const char* path);
OpenPlugin open_plugin(const char* path);
void close_plugin(OpenPlugin& plugin);

// load.cpp: each does `count` units of work.
void live_threads(long count);
void joined_threads(long count);
void detached_threads(long count);
void dlopen_cycles(long count);
void destructors(long count);
void check_flat(const char* name, void (*workload)(long), long count);
void count_threads_until_refused(long stack_size);

void mix(long threads, long seed);
void survive_one_fault(bool with_plugins);

}  // namespace bobbin::stress
