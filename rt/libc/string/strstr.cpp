// In C++, <string.h> declares overloads in place of these C functions, so it is not included.
#include "rt/base/export.h"
#include "rt/libc/string/scan.h"
#include "rt/libc/string/search.h"

namespace bobbin::string {

BOBBIN_JOB_EXPORT void* memmem(const void* text, std::size_t size, const void* needle,
                               std::size_t needle_size) noexcept {
  return enter_widest<Search>(static_cast<const char*>(text), size,
                              static_cast<const char*>(needle), needle_size);
}

BOBBIN_JOB_EXPORT char* strstr(const char* text, const char* needle) noexcept {
  return enter_widest<SearchString>(text, needle);
}

BOBBIN_EXPORT char* strcasestr(const char* text, const char* needle) noexcept {
  using Lower = decltype([](char letter) { return ascii::to_lower(letter); });
  return search_string(text, needle, [](auto window, auto wanted) {
    return TwoWay<char, Lower>(wanted).find_in(window);
  });
}

}  // namespace bobbin::string
