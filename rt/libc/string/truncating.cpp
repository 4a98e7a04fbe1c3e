// strlcpy and its kin, which glibc has had since 2.38. Each writes at most `size` characters with
// the null, and returns the length that the result would have had with room enough.
#include "rt/base/export.h"
#include "rt/libc/string/fortify.h"
#include "rt/libc/string/terminated.h"

namespace bobbin::string {
namespace {

template <class Char>
std::size_t put_after(std::size_t used, Char* to, const Char* from, std::size_t size) {
  const std::size_t count = length_of(from);
  if (used < size) *copy_exactly(to + used, from, std::min(count, size - used - 1)) = 0;
  return used + count;
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define BOBBIN_TRUNCATING(name, Char, used)                                               \
  BOBBIN_EXPORT std::size_t name(Char* to, const Char* from, std::size_t size) noexcept { \
    return put_after(used, to, from, size);                                               \
  }                                                                                       \
  BOBBIN_EXPORT std::size_t __##name##_chk(Char* to, const Char* from, std::size_t size,  \
                                           std::size_t room) noexcept {                   \
    return name(to, from, check_room(size, room));                                        \
  }
// NOLINTEND(bugprone-macro-parentheses)
BOBBIN_TRUNCATING(strlcpy, char, 0)
BOBBIN_TRUNCATING(wcslcpy, wchar_t, 0)
BOBBIN_TRUNCATING(strlcat, char, bounded_length(to, size))
BOBBIN_TRUNCATING(wcslcat, wchar_t, bounded_length(to, size))

}  // namespace bobbin::string
