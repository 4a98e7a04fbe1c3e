// Resolving a path as the kernel would, one name at a time.
//
// `done` is the part that is absolute and free of links. `todo` is what remains, and is kept at
// the end of its buffer, so that a link's target can be put in front of it.

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <string_view>

#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/paths.h"
#include "rt/libc/posix/system_limits.h"

namespace {

class Resolver {
 public:
  // Each step returns 0 or an error number.
  int resolve(std::string_view path) {
    if (path.empty()) return ENOENT;
    if (path.front() != '/') {
      if (const int error = posix::working_directory(done_, sizeof done_)) return error;
      done_size_ = done_[1] == '\0' ? 0 : __builtin_strlen(done_);
    }
    int error = push(path);
    while (error == 0 && todo_[todo_start_] != '\0') error = step();
    return error;
  }

  // After a failure: the path as far as the name that failed.
  const char* result() {
    done_[done_size_] = '\0';
    return done_size_ == 0 ? "/" : done_;
  }

 private:
  static constexpr int kMaxLinks = 40;

  int push(std::string_view path) {
    if (path.size() > todo_start_) return ENAMETOOLONG;
    todo_start_ -= path.size();
    __builtin_memmove(&todo_[todo_start_], path.data(), path.size());
    if (todo_[todo_start_] == '/') done_size_ = 0;
    return 0;
  }

  std::string_view take_name() {
    while (todo_[todo_start_] == '/') ++todo_start_;
    const std::size_t start = todo_start_;
    while (todo_[todo_start_] != '/' && todo_[todo_start_] != '\0') ++todo_start_;
    return {&todo_[start], todo_start_ - start};
  }

  int step() {
    const std::string_view name = take_name();
    if (!name.empty() && name != "." && name != "..") return enter(name);
    // Nothing will be looked up in `done`, so nothing else would show that it is no directory.
    if (const int error = check_directory()) return error;
    if (name == "..") leave();
    return 0;
  }

  int check_directory() {
    done_[done_size_] = '/';
    done_[done_size_ + 1] = '\0';
    return kernel::call(__NR_faccessat, AT_FDCWD, done_, F_OK).error();
  }

  void leave() {
    while (done_size_ != 0 && done_[--done_size_] != '/') {
    }
  }

  int enter(std::string_view name) {
    if (done_size_ + 1 + name.size() >= PATH_MAX) return ENAMETOOLONG;
    done_[done_size_++] = '/';
    __builtin_memcpy(&done_[done_size_], name.data(), name.size());
    done_size_ += name.size();

    // The unused start of the buffer receives the target.
    const kernel::Result target = posix::read_link(AT_FDCWD, result(), todo_, todo_start_);
    if (!target.ok()) return target.error() == EINVAL ? 0 : target.error();
    const auto size = static_cast<std::size_t>(target.value());
    if (size == todo_start_) return ENAMETOOLONG;
    if (++links_ > kMaxLinks) return ELOOP;
    leave();
    return push({todo_, size});
  }

  char done_[PATH_MAX + 1]{};
  char todo_[2 * PATH_MAX]{};
  std::size_t done_size_ = 0;
  std::size_t todo_start_ = sizeof todo_ - 1;
  int links_ = 0;
};

char* resolve(const char* path, char* buffer) {
  if (path == nullptr) return posix::fail_null(EINVAL);
  Resolver resolver;
  const int error = resolver.resolve(path);
  const char* result = resolver.result();
  if (buffer != nullptr) __builtin_memcpy(buffer, result, __builtin_strlen(result) + 1);
  if (error != 0) return posix::fail_null(error);
  return buffer != nullptr ? buffer : posix::copy_to_heap(result);
}

}  // namespace

BOBBIN_EXPORT char* realpath(const char* path, char* buffer) noexcept {
  return resolve(path, buffer);
}

BOBBIN_EXPORT char* canonicalize_file_name(const char* path) noexcept {
  return resolve(path, nullptr);
}
