// Named semaphores: each is a shared sem_t in the file /dev/shm/sem.NAME.
//
// The file is filled under a temporary name and then linked, so nobody sees it half made. POSIX
// wants one address for a semaphore however often a process opens it, hence the list.

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <semaphore.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <string_view>

#include "rt/base/export.h"
#include "rt/base/text.h"
#include "rt/kernel/errno.h"
#include "rt/libc/posix/fork_proof_lock.h"
#include "rt/thread/cancel.h"

namespace bobbin::posix {
namespace {

struct Opened {
  Opened* next;
  ino64_t file;
  sem_t* semaphore;
  unsigned uses;
};

constinit ForkProofLock list_lock;
constinit Opened* opened = nullptr;

bool find_path(std::string_view name, Message& path) {
  while (name.starts_with('/')) name.remove_prefix(1);
  const bool valid = !name.empty() && !name.contains('/');
  if (!valid) kernel::fail(EINVAL);
  path.add("/dev/shm/sem.", name);
  return valid;
}

// Returns the new file's descriptor, or -1.
int create(const char* path, mode_t mode, unsigned count) {
  sem_t initial = {};
  if (sem_init(&initial, 1, count) != 0) return -1;
  Message draft;
  draft.add("/dev/shm/sem-draft.", arc4random() / 2, ".", arc4random() / 2);
  const int file = open64(draft.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  if (file < 0) return -1;
  const bool made = write(file, &initial, sizeof initial) > 0 && link(draft.c_str(), path) == 0;
  const int error = errno;
  unlink(draft.c_str());
  if (made) return file;
  close(file);
  return kernel::fail(error);
}

int open_or_create(const char* path, int flags, mode_t mode, unsigned count) {
  if ((flags & O_CREAT) != 0 && (flags & O_EXCL) != 0) return create(path, mode, count);
  while (true) {  // Others may be creating and removing it too.
    int file = open64(path, O_RDWR | O_NOFOLLOW | O_CLOEXEC);
    if (file >= 0 || errno != ENOENT || (flags & O_CREAT) == 0) return file;
    file = create(path, mode, count);
    if (file >= 0 || errno != EEXIST) return file;
  }
}

sem_t* map_once(int file) {
  struct stat64 status = {};
  if (fstat64(file, &status) != 0) return SEM_FAILED;
  const kernel::Locked locked(list_lock);
  for (Opened* entry = opened; entry; entry = entry->next) {
    if (entry->file != status.st_ino) continue;
    ++entry->uses;
    return entry->semaphore;
  }
  auto* entry = static_cast<Opened*>(malloc(sizeof(Opened)));
  if (!entry) return SEM_FAILED;
  void* memory = mmap(nullptr, sizeof(sem_t), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (memory == MAP_FAILED) {
    free(entry);
    return SEM_FAILED;
  }
  *entry = {opened, status.st_ino, static_cast<sem_t*>(memory), 1};
  __atomic_store_n(&opened, entry, __ATOMIC_RELEASE);
  return entry->semaphore;
}

}  // namespace

BOBBIN_EXPORT sem_t* sem_open(const char* name, int flags, ...) noexcept {
  va_list list;
  va_start(list, flags);
  const mode_t mode = (flags & O_CREAT) != 0 ? va_arg(list, mode_t) : 0;
  const unsigned count = (flags & O_CREAT) != 0 ? va_arg(list, unsigned) : 0;
  va_end(list);

  const thread::CancelDisabled no_cancellation_point;
  Message path;
  const int file = find_path(name, path) ? open_or_create(path.c_str(), flags, mode, count) : -1;
  if (file < 0) return SEM_FAILED;
  sem_t* semaphore = map_once(file);
  close(file);
  return semaphore;
}

BOBBIN_EXPORT int sem_close(sem_t* semaphore) noexcept {
  const kernel::Locked locked(list_lock);
  Opened** place = &opened;
  while (*place && (*place)->semaphore != semaphore) place = &(*place)->next;
  Opened* entry = *place;
  if (!entry) return kernel::fail(EINVAL);
  if (--entry->uses != 0) return 0;
  *place = entry->next;
  free(entry);
  return munmap(semaphore, sizeof(sem_t));
}

BOBBIN_EXPORT int sem_unlink(const char* name) noexcept {
  Message path;
  if (!find_path(name, path)) return kernel::fail(ENOENT);
  if (unlink(path.c_str()) == 0) return 0;
  return kernel::fail(errno == EPERM ? EACCES : errno);  // /dev/shm is sticky
}

}  // namespace bobbin::posix
