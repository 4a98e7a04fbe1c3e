// use-after-unload. A library that has been unloaded leaves a *ghost*, which keeps its name and
// symbols, and the room of its TLS, marked dead.
#pragma once

#include "rt/check/report.h"

namespace bobbin::check {

inline constexpr std::size_t kMaxGhosts = 64;

struct Code {
  const char* path = nullptr;  // null if it is no longer known
  Word vaddr = 0;
};

// What an address meant when `epoch` libraries had been unloaded.
Code code_at(Word address, std::uint64_t epoch);

void report_unloaded(const Access& access);

}  // namespace bobbin::check
