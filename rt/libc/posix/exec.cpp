#include "rt/libc/posix/exec.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdarg>
#include <initializer_list>

#include "rt/base/text.h"
#include "rt/libc/posix/environment.h"
#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/files.h"
#include "rt/libc/posix/own_path.h"

namespace bobbin::posix {
namespace {

using Words = std::span<const char* const>;

Words words_of(const char* const* list) {
  std::size_t count = 0;
  while (list != nullptr && list[count] != nullptr) ++count;
  return {list, count};
}

// Executes `launcher`, with `options` after it, and then all but the first of `arguments`.
int execute_through(Words launcher, std::initializer_list<const char*> options,
                    char* const* arguments, char* const* environment) {
  Words rest = words_of(arguments);
  if (!rest.empty()) rest = rest.subspan(1);
  const std::size_t count = launcher.size() + options.size() + rest.size();
  auto** all = static_cast<const char**>(__builtin_alloca((count + 1) * sizeof(char*)));
  const char** end = std::copy(launcher.begin(), launcher.end(), all);
  end = std::copy(options.begin(), options.end(), end);
  *std::copy(rest.begin(), rest.end(), end) = nullptr;
  return kernel::call(__NR_execve, all[0], all, environment).error();
}

// Did the loader start this program, and is this file that program?
bool is_loaded_program(int directory, const char* path, int flags) {
  if (process::self.program == nullptr) return false;
  struct stat64 wanted{};
  struct stat64 own{};
  return fstatat64(directory, path, &wanted, flags) == 0 &&
         stat64(process::self.program, &own) == 0 && wanted.st_dev == own.st_dev &&
         wanted.st_ino == own.st_ino;
}

// The kernel would start the program on the C library that it was linked against.
int relaunch(char* const* arguments, char* const* environment) {
  const char* name = words_of(arguments).empty() ? "" : arguments[0];
  return execute_through(words_of(process::self.relaunch),
                         {"--argv0", name, "--", process::self.program}, arguments, environment);
}

int execute_at(int directory, const char* path, char* const* arguments, char* const* environment,
               int flags) {
  if (is_loaded_program(directory, path, flags)) return relaunch(arguments, environment);
  return kernel::call(__NR_execveat, directory, path, arguments, environment, flags).error();
}

// The `p` forms take a file without a known format for a shell script.
int execute_or_interpret(const char* path, char* const* arguments, char* const* environment) {
  const int error = execute(path, arguments, environment);
  if (error != ENOEXEC) return error;
  const char* const shell[] = {"/bin/sh"};
  return execute_through(shell, {path}, arguments, environment);
}

int search_and_execute(const char* name, char* const* arguments, char* const* environment) {
  return execute_from_path(execute_or_interpret, name, arguments, environment);
}

// For the `l` forms, whose arguments end with a null, which the environment may follow.
int execute_list(Executor run, const char* path, const char* first, va_list rest,
                 bool has_environment) {
  va_list ahead;
  va_copy(ahead, rest);
  std::size_t count = 0;
  for (const char* word = first; word != nullptr; word = va_arg(ahead, const char*)) ++count;
  va_end(ahead);
  auto** arguments = static_cast<char**>(__builtin_alloca((count + 1) * sizeof(char*)));
  arguments[0] = const_cast<char*>(first);
  for (std::size_t i = 1; i <= count; ++i) arguments[i] = va_arg(rest, char*);
  return run(path, arguments, has_environment ? va_arg(rest, char**) : environ);
}

}  // namespace

int execute(const char* path, char* const* arguments, char* const* environment) {
  if (is_loaded_program(AT_FDCWD, path, 0)) return relaunch(arguments, environment);
  return kernel::call(__NR_execve, path, arguments, environment).error();
}

int execute_from_path(Executor run, const char* name, char* const* arguments,
                      char* const* environment) {
  if (*name == '\0') return ENOENT;
  if (__builtin_strchr(name, '/') != nullptr) return run(name, arguments, environment);
  const char* folders = find_variable("PATH");
  if (folders == nullptr) folders = kDefaultPath;
  bool denied = false;
  for (;;) {
    const char* end = folders;
    while (*end != ':' && *end != '\0') ++end;
    Path path;  // An empty folder is the working directory.
    if (end != folders) path.add(std::string_view(folders, end), "/");
    const int error = run(path.add(name).c_str(), arguments, environment);
    denied |= error == EACCES;
    const bool not_here = error == EACCES || error == ENOENT || error == ENOTDIR ||
                          error == ENAMETOOLONG || error == ESTALE || error == ENODEV ||
                          error == ETIMEDOUT;
    if (!not_here) return error;
    if (*end == '\0') return denied ? EACCES : error;
    folders = end + 1;
  }
}

}  // namespace bobbin::posix

BOBBIN_EXPORT int execve(const char* path, char* const arguments[],
                         char* const environment[]) noexcept {
  return kernel::fail(posix::execute(path, arguments, environment));
}

BOBBIN_EXPORT int execv(const char* path, char* const arguments[]) noexcept {
  return kernel::fail(posix::execute(path, arguments, environ));
}

BOBBIN_EXPORT int execvpe(const char* name, char* const arguments[],
                          char* const environment[]) noexcept {
  return kernel::fail(posix::search_and_execute(name, arguments, environment));
}

BOBBIN_EXPORT int execvp(const char* name, char* const arguments[]) noexcept {
  return kernel::fail(posix::search_and_execute(name, arguments, environ));
}

BOBBIN_EXPORT int execveat(int directory, const char* path, char* const arguments[],
                           char* const environment[], int flags) noexcept {
  return kernel::fail(posix::execute_at(directory, path, arguments, environment, flags));
}

BOBBIN_EXPORT int fexecve(int fd, char* const arguments[], char* const environment[]) noexcept {
  if (fd < 0) return kernel::fail(EINVAL);
  const int error = posix::execute_at(fd, "", arguments, environment, AT_EMPTY_PATH);
  if (error != ENOSYS) return kernel::fail(error);
  // QEMU 7.2 lacks execveat.
  return kernel::fail(posix::execute(posix::descriptor_path(fd).c_str(), arguments, environment));
}

BOBBIN_EXPORT int execl(const char* path, const char* first, ...) noexcept {
  va_list rest;
  va_start(rest, first);
  const int error = posix::execute_list(posix::execute, path, first, rest, false);
  va_end(rest);
  return kernel::fail(error);
}

BOBBIN_EXPORT int execle(const char* path, const char* first, ...) noexcept {
  va_list rest;
  va_start(rest, first);
  const int error = posix::execute_list(posix::execute, path, first, rest, true);
  va_end(rest);
  return kernel::fail(error);
}

BOBBIN_EXPORT int execlp(const char* name, const char* first, ...) noexcept {
  va_list rest;
  va_start(rest, first);
  const int error = posix::execute_list(posix::search_and_execute, name, first, rest, false);
  va_end(rest);
  return kernel::fail(error);
}
