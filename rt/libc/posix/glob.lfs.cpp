// The paths that match a shell pattern.
//
// Braces turn one pattern into several. Each is then walked one name at a time: a plain name is
// just added to the path, and one with wildcards is tried against every entry of the directory.

#include <dirent.h>
#include <fnmatch.h>
#include <glob.h>
#include <sys/stat.h>

#include <cstdlib>
#include <cstring>

#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/system_limits.h"

namespace {

using ErrorHandler = int (*)(const char* path, int error);

// Each step returns 0, GLOB_NOSPACE or GLOB_ABORTED.
class Expansion {
 public:
  Expansion(int flags, ErrorHandler on_error, glob_t& result)
      : flags_(flags), on_error_(on_error), result_(result) {}

  int expand(const char* pattern) {
    const char* open = wants(GLOB_BRACE) ? find(pattern, "{") : "";
    const char* close = *open != '\0' ? end_of_choice(open + 1, "{}") : "";
    if (*close == '\0') return expand_one(pattern);
    char* choice = static_cast<char*>(malloc(strlen(pattern)));
    if (choice == nullptr) return GLOB_NOSPACE;
    int status = 0;
    for (const char* start = open + 1; status == 0 && start <= close;) {
      const char* end = end_of_choice(start, "{},");
      void* middle = mempcpy(choice, pattern, static_cast<size_t>(open - pattern));
      void* tail = mempcpy(middle, start, static_cast<size_t>(end - start));
      stpcpy(static_cast<char*>(tail), close + 1);
      status = expand(choice);
      start = end + 1;
    }
    free(choice);
    return status;
  }

  int add(const char* path) {
    const size_t used = result_.gl_offs + result_.gl_pathc;
    if (used + 2 > capacity_) {
      void* grown = reallocarray(result_.gl_pathv, used + 2, 2 * sizeof(char*));
      if (grown == nullptr) return GLOB_NOSPACE;
      result_.gl_pathv = static_cast<char**>(grown);
      capacity_ = 2 * (used + 2);
    }
    result_.gl_pathv[used + 1] = nullptr;
    result_.gl_pathv[used] = strdup(path);
    if (result_.gl_pathv[used] == nullptr) return GLOB_NOSPACE;
    ++result_.gl_pathc;
    return 0;
  }

  bool has_wildcards(const char* pattern) const { return *find(pattern, "*?[") != '\0'; }

 private:
  bool wants(int flag) const { return (flags_ & flag) != 0; }
  bool is_escape(const char* at) const {
    return at[0] == '\\' && at[1] != '\0' && !wants(GLOB_NOESCAPE);
  }

  // The first of `characters` that is not escaped, or the end.
  const char* find(const char* text, const char* characters) const {
    while (strchr(characters, *text) == nullptr) text += is_escape(text) ? 2 : 1;
    return text;
  }

  // The same, stepping over nested braces.
  const char* end_of_choice(const char* text, const char* characters) const {
    for (int depth = 0;; ++text) {
      text = find(text, characters);
      if (*text == '\0' || (depth == 0 && *text != '{')) return text;
      if (*text != ',') depth += *text == '{' ? 1 : -1;
    }
  }

  int expand_one(const char* pattern) {
    size_t size = 0;
    if (wants(GLOB_TILDE | GLOB_TILDE_CHECK) && pattern[0] == '~') {
      // Another user's home would take a name service.
      const char* home = pattern[1] == '/' || pattern[1] == '\0' ? getenv("HOME") : nullptr;
      if (home == nullptr && wants(GLOB_TILDE_CHECK)) return 0;
      if (home != nullptr && append(size, home)) ++pattern;
    }
    char* copy = strdup(pattern);
    if (copy == nullptr) return GLOB_NOSPACE;
    const size_t first = result_.gl_pathc;
    const int status = walk(size, copy, false);
    free(copy);
    if (!wants(GLOB_NOSORT) && result_.gl_pathc > first) {
      qsort(&result_.gl_pathv[result_.gl_offs + first], result_.gl_pathc - first, sizeof(char*),
            [](const void* left, const void* right) {
              return strcmp(*static_cast<char* const*>(left), *static_cast<char* const*>(right));
            });
    }
    return status;
  }

  // Extends the path from its first `size` bytes. One that is too long names no file.
  bool append(size_t& size, const char* text) {
    const size_t length = strlen(text);
    if (size + length >= sizeof path_) return false;
    memcpy(&path_[size], text, length + 1);
    size += length;
    return true;
  }

  // `guessed` says that the path came from a wildcard, so that it need not lead anywhere.
  int walk(size_t size, char* pattern, bool guessed) {
    const char* name = find(pattern, "*?[");
    const bool is_plain = *name == '\0';
    while (!is_plain && name != pattern && name[-1] != '/') --name;
    path_[size] = '\0';
    for (; pattern < name; ++pattern) {
      if (is_escape(pattern)) ++pattern;
      const char letter[] = {*pattern, '\0'};
      if (!append(size, letter)) return 0;
    }
    return is_plain ? add_if_present(size) : search(size, pattern, guessed);
  }

  int search(size_t size, char* pattern, bool guessed) {
    const bool own_files = wants(GLOB_ALTDIRFUNC);
    const char* folder = size != 0 ? path_ : ".";
    void* stream = own_files ? result_.gl_opendir(folder) : opendir(folder);
    if (stream == nullptr) return complain(size, guessed);
    char* rest = strchrnul(pattern, '/');
    const char separator = *rest;
    const int rules = (wants(GLOB_NOESCAPE) ? FNM_NOESCAPE : 0) |
                      (wants(GLOB_PERIOD) && separator == '\0' ? 0 : FNM_PERIOD);
    int status = 0;
    while (status == 0) {
      const dirent* entry =
          own_files ? result_.gl_readdir(stream) : readdir(static_cast<DIR*>(stream));
      if (entry == nullptr) break;
      *rest = '\0';
      const bool matches = fnmatch(pattern, entry->d_name, rules) == 0;
      *rest = separator;
      size_t longer = size;
      if (!matches || !append(longer, entry->d_name)) continue;
      const bool is_enough = separator == '\0' && !wants(GLOB_MARK | GLOB_ONLYDIR);
      status = is_enough ? add(path_) : walk(longer, rest, true);
    }
    if (own_files) {
      result_.gl_closedir(stream);
    } else {
      closedir(static_cast<DIR*>(stream));
    }
    return status;
  }

  int complain(size_t size, bool guessed) {
    const int error = kernel::error_number;
    if (error == ENOTDIR || (guessed && error == ENOENT)) return 0;
    if (size > 1 && path_[size - 1] == '/') path_[size - 1] = '\0';
    const bool stop = on_error_ != nullptr && on_error_(size != 0 ? path_ : ".", error) != 0;
    return stop || wants(GLOB_ERR) ? GLOB_ABORTED : 0;
  }

  int add_if_present(size_t size) {
    const bool own_files = wants(GLOB_ALTDIRFUNC);
    struct stat status{};
    const bool leads_somewhere = (own_files ? result_.gl_stat : stat)(path_, &status) == 0;
    if (!leads_somewhere && (own_files ? result_.gl_lstat : lstat)(path_, &status) != 0) return 0;
    if (!S_ISDIR(status.st_mode)) return wants(GLOB_ONLYDIR) ? 0 : add(path_);
    if (wants(GLOB_MARK) && path_[size - 1] != '/') append(size, "/");
    return add(path_);
  }

  int flags_;
  ErrorHandler on_error_;
  glob_t& result_;
  size_t capacity_ = 0;
  char path_[PATH_MAX]{};
};

}  // namespace

BOBBIN_EXPORT int glob(const char* pattern, int flags, ErrorHandler on_error,
                       glob_t* result) noexcept {
  if (pattern == nullptr || result == nullptr || (flags & ~__GLOB_FLAGS) != 0) {
    return kernel::fail(EINVAL);
  }
  if ((flags & GLOB_DOOFFS) == 0) result->gl_offs = 0;
  if ((flags & GLOB_APPEND) == 0) {
    result->gl_pathc = 0;
    result->gl_pathv = nullptr;
    if ((flags & GLOB_DOOFFS) != 0) {
      if (result->gl_offs >= SIZE_MAX / sizeof(char*)) return GLOB_NOSPACE;
      result->gl_pathv = static_cast<char**>(calloc(result->gl_offs + 1, sizeof(char*)));
      if (result->gl_pathv == nullptr) return GLOB_NOSPACE;
    }
  }
  Expansion expansion(flags, on_error, *result);
  const bool is_magic = expansion.has_wildcards(pattern);
  result->gl_flags = flags | (is_magic ? GLOB_MAGCHAR : 0);
  const size_t count_before = result->gl_pathc;
  const int status = expansion.expand(pattern);
  if (status != 0 || result->gl_pathc > count_before) return status;
  const bool keep_pattern =
      (flags & GLOB_NOCHECK) != 0 || ((flags & GLOB_NOMAGIC) != 0 && !is_magic);
  return keep_pattern ? expansion.add(pattern) : GLOB_NOMATCH;
}

BOBBIN_EXPORT void globfree(glob_t* result) noexcept {
  if (result->gl_pathv == nullptr) return;
  for (size_t i = 0; i < result->gl_pathc; ++i) free(result->gl_pathv[result->gl_offs + i]);
  free(result->gl_pathv);
  result->gl_pathv = nullptr;
}
