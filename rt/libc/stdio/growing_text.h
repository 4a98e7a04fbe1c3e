// Text of unknown length, in memory from malloc that the program will own.
#pragma once

#include <errno.h>
#include <stdlib.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace bobbin::stdio {

// Whoever fills it frees `data` or hands it on. A failure sets errno and changes nothing.
template <class Char>
struct GrowingText {
  Char* data = nullptr;
  std::size_t capacity = 0;
  std::size_t size = 0;

  // Makes room for `more` characters and a terminator after the first `size`.
  bool reserve(std::size_t more) {
    if (more < capacity - size) return true;
    constexpr std::size_t kLimit = PTRDIFF_MAX / sizeof(Char);
    if (more >= kLimit - size) {
      errno = ENOMEM;
      return false;
    }
    const std::size_t wanted = std::max(size + more + 1, std::min(2 * capacity, kLimit));
    void* const larger = realloc(data, wanted * sizeof(Char));
    if (larger == nullptr) return false;
    data = static_cast<Char*>(larger);
    capacity = wanted;
    return true;
  }

  bool append(const Char* text, std::size_t count) {
    if (!reserve(count)) return false;
    __builtin_memcpy(data + size, text, count * sizeof(Char));
    size += count;
    data[size] = 0;
    return true;
  }
};

}  // namespace bobbin::stdio
