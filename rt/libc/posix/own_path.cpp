#include "rt/libc/posix/own_path.h"

#include <string_view>

#include "rt/kernel/call.h"

namespace bobbin::posix {
namespace {

// Steps over `prefix` if the text starts with it.
bool skip(const char*& text, std::string_view prefix) {
  for (std::size_t i = 0; i < prefix.size(); ++i) {
    if (text[i] != prefix[i]) return false;
  }
  text += prefix.size();
  return true;
}

bool skip_own_pid(const char*& text) {
  const char* const start = text;
  long pid = 0;
  for (; *text >= '0' && *text <= '9' && text - start < 9; ++text) pid = pid * 10 + (*text - '0');
  return pid != 0 && pid == kernel::call(__NR_getpid).value();
}

}  // namespace

bool is_exe_link(const char* path) {
  return path != nullptr && skip(path, "/proc/") &&
         (skip(path, "self") || skip(path, "thread-self") || skip_own_pid(path)) &&
         skip(path, "/exe") && *path == '\0';
}

}  // namespace bobbin::posix
