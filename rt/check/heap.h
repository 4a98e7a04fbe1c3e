// The checked heap. Each block lies between two fences, and after `free` it waits in a quarantine
// before its memory is used again:
//
//   | record | fence | the program's bytes | fence |
//              0xFD    0xCD, then 0xDD       0xFD
#pragma once

#include <cstddef>

#include "rt/check/report.h"

namespace bobbin::check {

enum class Family : std::uint8_t { kMalloc, kNew, kNewArray };

inline constexpr std::size_t kUnstated = ~std::size_t{0};

// How a block was asked for, or how it is given back.
struct Form {
  Family family = Family::kMalloc;
  std::size_t size = kUnstated;
  std::size_t alignment = 0;  // 0 for the default
};

// Null, with errno set, if there is no memory.
void* allocate(Form form, const void* caller);
void release(void* pointer, Form form, const void* caller);

// Changes how a live block counts as having been asked for.
void relabel(void* pointer, Form form);

// For an access to a fence or to freed memory.
void report_heap_access(const Access& access);

}  // namespace bobbin::check
