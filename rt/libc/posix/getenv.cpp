// Reading the environment. This takes no lock; see setenv.cpp for why it need not.

#include <cstdlib>

#include "rt/kernel/auxv.h"
#include "rt/libc/posix/environment.h"
#include "rt/libc/posix/exports.h"

char* posix::find_variable(const char* name) {
  char** slot = __atomic_load_n(&environ, __ATOMIC_ACQUIRE);
  const char initial = name[0];
  if (slot == nullptr || initial == '\0') return nullptr;
  while (char* entry = __atomic_load_n(slot++, __ATOMIC_ACQUIRE)) {
    if (entry[0] != initial) [[likely]] {
      continue;
    }
    const char* rest = name;
    while (*++rest == *++entry && *rest != '\0') {
    }
    if (*rest == '\0' && *entry == '=') return entry + 1;
  }
  return nullptr;
}

BOBBIN_EXPORT char* getenv(const char* name) noexcept { return posix::find_variable(name); }

BOBBIN_EXPORT char* secure_getenv(const char* name) noexcept {
  return kernel::auxiliary(AT_SECURE) != 0 ? nullptr : posix::find_variable(name);
}
