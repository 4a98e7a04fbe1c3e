// Names for temporary files, without the files. Another process may take such a name first, which
// mkstemp rules out; but tmpnam is all that standard C has.

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "rt/base/text.h"
#include "rt/libc/posix/exports.h"

BOBBIN_EXPORT char* tmpnam_r(char buffer[L_tmpnam]) noexcept {
  constexpr char kPattern[] = P_tmpdir "/fileXXXXXX";
  static_assert(sizeof kPattern <= L_tmpnam);
  if (buffer == nullptr) return nullptr;
  memcpy(buffer, kPattern, sizeof kPattern);
  return *mktemp(buffer) != '\0' ? buffer : nullptr;
}

BOBBIN_EXPORT char* tmpnam(char buffer[L_tmpnam]) noexcept {
  static char name[L_tmpnam];
  return tmpnam_r(buffer != nullptr ? buffer : name);
}

BOBBIN_EXPORT char* tempnam(const char* wanted_folder, const char* prefix) noexcept {
  constexpr std::size_t kLongestPrefix = 5;
  if (prefix == nullptr || *prefix == '\0') prefix = "file";
  const char* const folders[] = {secure_getenv("TMPDIR"), wanted_folder, P_tmpdir};
  for (const char* folder : folders) {
    if (folder == nullptr || *folder == '\0') continue;
    bobbin::Path path;
    path.add(folder, std::string_view(folder).ends_with('/') ? "" : "/");
    if (access(path.c_str(), F_OK) < 0) continue;
    path.add(std::string_view(prefix, strnlen(prefix, kLongestPrefix)), "XXXXXX");
    char* name = strdup(path.c_str());
    if (name == nullptr || *mktemp(name) != '\0') return name;
    free(name);
    break;
  }
  return nullptr;
}
