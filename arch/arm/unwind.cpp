// How arm's unwinder finds the table of the program or library that holds an address.
#include <dlfcn.h>

#include "rt/base/export.h"

BOBBIN_EXPORT void* __gnu_Unwind_Find_exidx(void* address, int* entries) {
  dl_find_object found;
  if (_dl_find_object(address, &found) != 0) return nullptr;
  *entries = found.dlfo_eh_count;
  return found.dlfo_eh_frame;
}
