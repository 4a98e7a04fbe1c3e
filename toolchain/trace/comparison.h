// Two runs, thread by thread.
#pragma once

#include "toolchain/trace/trace.h"

namespace bobbin::toolchain::trace {

// An event of each run; null where a run has none to match, or there is no such run.
struct Row {
  std::array<const Event*, 2> events{};
  bool same = true;
  std::size_t omitted = 0;  // if not 0, the row stands for so many that are left out
};

// A thread's events, lined up. Unless `whole` is set, a long list is cut down to its beginning, its
// end, and the neighbours of its first difference.
std::vector<Row> rows_of(const Trace& trace, std::size_t thread, bool whole);

// Whether two threads did the same, on each runtime.
bool are_alike(const Trace& trace, std::size_t one, std::size_t other);

struct Parting {
  std::size_t thread;
  std::size_t position;  // among the thread's events, from 0
  std::array<const Event*, 2> events;
};

// Where a thread first does one thing on glibc and another on Bobbin.
std::optional<Parting> parting_of(const Trace& trace, std::size_t thread);
// The earliest of those.
std::optional<Parting> first_parting(const Trace& trace);

// Where the runtimes part, or that they do not; empty if there is only one run.
Strings verdict(const Trace& trace, const std::optional<Parting>& parting);
// "x86_64, 3 threads; 12 events on glibc, 13 events on Bobbin"
std::string summary(const Trace& trace);

}  // namespace bobbin::toolchain::trace
