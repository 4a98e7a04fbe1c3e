// basename and dirname. The headers are left out: each would rename or overload the first.
#include <string_view>

#include "rt/base/export.h"

namespace bobbin::misc {
namespace {

// The length of `path` up to its last letter that is, or is not, a slash. npos + 1 is 0.
std::size_t through_slash(std::string_view path) { return path.rfind('/') + 1; }
std::size_t through_name(std::string_view path) { return path.find_last_not_of('/') + 1; }

}  // namespace

// The one of <string.h>: it never writes, so it gives "" for a path that ends in a slash.
BOBBIN_EXPORT char* basename(const char* path) noexcept {
  return const_cast<char*>(path) + through_slash(path);
}

// The one of <libgen.h>.
BOBBIN_EXPORT char* __xpg_basename(char* path) noexcept {
  if (!path || *path == '\0') return const_cast<char*>(".");
  const std::size_t end = through_name(path);
  if (end == 0) return path + through_slash(path) - 1;
  if (path[end] != '\0') path[end] = '\0';
  return basename(path);
}

BOBBIN_EXPORT char* dirname(char* path) noexcept {
  const std::string_view whole = path ? path : "";
  const std::size_t name_end = through_name(whole);
  const std::size_t name_start = through_slash({path, name_end == 0 ? whole.size() : name_end});
  if (name_start == 0) return const_cast<char*>(".");
  const std::size_t end = through_name({path, name_start});
  const std::size_t root = name_start == 2 ? 2 : 1;  // POSIX lets "//" differ from "/"
  path[end == 0 ? root : end] = '\0';
  return path;
}

}  // namespace bobbin::misc
