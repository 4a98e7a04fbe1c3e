// Visiting every file under a directory.
//
// A directory is listed and closed before its entries are visited. So the walk holds no descriptor
// for the levels above, whatever the depth, and the visitor may remove what it is shown.

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>

#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/files.h"
#include "rt/libc/posix/system_limits.h"

namespace {

// The directories seen so far: links may lead to one twice, or in a circle. The bits of a hash of
// the inode number spell the way through this tree.
struct Seen {
  dev_t device;
  ino_t inode;
  Seen* branches[2];
};

void forget(Seen* seen) {
  if (seen == nullptr) return;
  for (Seen* branch : seen->branches) forget(branch);
  free(seen);
}

int is_child(const dirent* entry) {
  return static_cast<int>(strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0);
}

// Each step returns 0 to go on, -1 with errno set, or what the visitor said.
template <class Visitor>
class Walk {
 public:
  Walk(Visitor visitor, int flags) : visitor_(visitor), flags_(flags) {}

  int run(const char* root) {
    size_t size = strlen(root);
    while (size > 1 && root[size - 1] == '/') --size;
    if (size >= sizeof path_) return kernel::fail(ENAMETOOLONG);
    memcpy(path_, root, size);
    if (wants(FTW_CHDIR)) {
      start_ = kernel::report(posix::open_private(AT_FDCWD, ".", O_PATH | O_DIRECTORY));
      if (start_ < 0) return -1;
    }
    const int result = visit(size, 0);
    if (wants(FTW_CHDIR)) {
      kernel::call(__NR_fchdir, start_);
      kernel::call(__NR_close, start_);
    }
    forget(seen_);
    return says(result, FTW_SKIP_SUBTREE) || says(result, FTW_SKIP_SIBLINGS) ? 0 : result;
  }

 private:
  bool wants(int flag) const { return (flags_ & flag) != 0; }
  bool says(int result, int action) const { return wants(FTW_ACTIONRETVAL) && result == action; }

  int visit(size_t size, int level) {
    struct stat status{};
    if (fstatat(start_, path_, &status, wants(FTW_PHYS) ? AT_SYMLINK_NOFOLLOW : 0) < 0) {
      const int error = kernel::error_number;
      if (error != ENOENT && error != EACCES) return -1;
      if (fstatat(start_, path_, &status, AT_SYMLINK_NOFOLLOW) == 0) {
        return show(status, FTW_SLN, level);
      }
      return level == 0 ? kernel::fail(error) : show(status, FTW_NS, level);
    }
    if (level == 0) device_ = status.st_dev;
    if (wants(FTW_MOUNT) && status.st_dev != device_) return 0;
    if (S_ISDIR(status.st_mode)) return visit_directory(status, size, level);
    return show(status, S_ISLNK(status.st_mode) ? FTW_SL : FTW_F, level);
  }

  int visit_directory(const struct stat& status, size_t size, int level) {
    if (!wants(FTW_PHYS)) {
      Seen*& place = place_of(status);
      if (place != nullptr) return 0;
      place = static_cast<Seen*>(malloc(sizeof(Seen)));
      if (place == nullptr) return -1;
      *place = {status.st_dev, status.st_ino, {}};
    }
    if (faccessat(start_, path_, R_OK, AT_EACCESS) < 0) return show(status, FTW_DNR, level);
    int result = wants(FTW_DEPTH) ? 0 : show(status, FTW_D, level);
    if (result == 0) result = visit_children(size, level + 1);
    return result == 0 && wants(FTW_DEPTH) ? show(status, FTW_DP, level) : result;
  }

  int visit_children(size_t size, int level) {
    dirent** children = nullptr;
    const int count = scandirat(start_, path_, &children, is_child, nullptr);
    if (count < 0) return kernel::error_number == ENOENT ? 0 : -1;
    int result = 0;
    for (int i = 0; i < count; ++i) {
      if (result == 0) result = visit_child(size, children[i]->d_name, level);
      free(children[i]);
    }
    free(children);
    path_[size] = '\0';
    return says(result, FTW_SKIP_SIBLINGS) ? 0 : result;
  }

  int visit_child(size_t size, const char* name, int level) {
    const size_t length = strlen(name);
    if (size + 1 + length >= sizeof path_) return kernel::fail(ENAMETOOLONG);
    if (path_[size - 1] != '/') path_[size++] = '/';
    memcpy(&path_[size], name, length + 1);
    const int result = visit(size + length, level);
    return says(result, FTW_SKIP_SUBTREE) ? 0 : result;
  }

  Seen*& place_of(const struct stat& status) {
    Seen** link = &seen_;
    for (auto way = static_cast<std::uint32_t>(status.st_ino) * 2654435769U;
         *link != nullptr && ((*link)->inode != status.st_ino || (*link)->device != status.st_dev);
         way <<= 1) {
      link = &(*link)->branches[way >> 31];
    }
    return *link;
  }

  int show(const struct stat& status, int kind, int level) {
    const char* slash = strrchr(path_, '/');
    FTW place{slash != nullptr ? static_cast<int>(slash + 1 - path_) : 0, level};
    if (wants(FTW_CHDIR) && enter_parent(path_[place.base]) < 0) return -1;
    return visitor_(path_, &status, kind, &place);
  }

  int enter_parent(char& name) {
    const char initial = std::exchange(name, '\0');
    const int result = fchdir(start_) < 0 || (path_[0] != '\0' && chdir(path_) < 0) ? -1 : 0;
    name = initial;
    return result;
  }

  Visitor visitor_;
  int flags_;
  int start_ = AT_FDCWD;  // What `path_` is relative to.
  dev_t device_ = 0;
  Seen* seen_ = nullptr;
  char path_[PATH_MAX]{};
};

}  // namespace

BOBBIN_EXPORT int nftw(const char* root, __nftw_func_t visitor, int /*descriptors*/, int flags) {
  if ((flags & ~(FTW_PHYS | FTW_MOUNT | FTW_CHDIR | FTW_DEPTH | FTW_ACTIONRETVAL)) != 0) {
    return kernel::fail(EINVAL);
  }
  return Walk(visitor, flags).run(root);
}

BOBBIN_EXPORT int ftw(const char* root, __ftw_func_t visitor, int /*descriptors*/) {
  const auto adapter = [=](const char* path, const struct stat* status, int kind, FTW* /*place*/) {
    return visitor(path, status, kind == FTW_SLN ? FTW_NS : kind);
  };
  return Walk(adapter, 0).run(root);
}
