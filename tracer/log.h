// Writing the log. Nothing here takes a lock, so it is safe in a signal handler and across fork.
#pragma once

#include <string_view>
#include <type_traits>

#include "tracer/format.h"

namespace bobbin::tracer {

template <class T>
std::uint64_t to_value(T value) {
  if constexpr (std::is_pointer_v<T>) {
    return reinterpret_cast<std::uintptr_t>(value);
  } else {
    return static_cast<std::uint64_t>(value);
  }
}

template <class Pointer>
Pointer to_pointer(std::uint64_t value) {
  return reinterpret_cast<Pointer>(static_cast<std::uintptr_t>(value));
}

namespace log {

// Until this succeeds, nothing is recorded.
bool open(const char* path);
// Null if the log is not open.
Header* header();

// Returns the record's index, or 0 if there is no room.
Index append(Type type, const Values& values);
void append_text(std::string_view text);
void withdraw(Index index);
void count_as_lost();

// Records stay mapped for good, so a stand-in can keep all it needs in one, and pass its index.
const Values& values_at(Index index);
Index length();

// For the child of a fork, which shares the log.
void become_process(Index fork);
bool in_first_process();

}  // namespace log
}  // namespace bobbin::tracer
