// bsearch, and the arrays and queues of <search.h>.
#include <search.h>
#include <stdlib.h>

#include "rt/base/export.h"

BOBBIN_EXPORT void* bsearch(const void* key, const void* items, size_t count, size_t size,
                            __compar_fn_t compare) {
  for (size_t first = 0, end = count; first < end;) {
    const size_t middle = first + (end - first) / 2;
    const char* item = static_cast<const char*>(items) + middle * size;
    const int order = compare(key, item);
    if (order == 0) return const_cast<char*>(item);
    if (order < 0) {
      end = middle;
    } else {
      first = middle + 1;
    }
  }
  return nullptr;
}

BOBBIN_EXPORT void* lfind(const void* key, const void* items, size_t* count, size_t size,
                          __compar_fn_t compare) {
  for (size_t index = 0; index != *count; ++index) {
    const char* item = static_cast<const char*>(items) + index * size;
    if (compare(key, item) == 0) return const_cast<char*>(item);
  }
  return nullptr;
}

BOBBIN_EXPORT void* lsearch(const void* key, void* items, size_t* count, size_t size,
                            __compar_fn_t compare) {
  void* found = lfind(key, items, count, size, compare);
  return found ? found : __builtin_memcpy(static_cast<char*>(items) + (*count)++ * size, key, size);
}

BOBBIN_EXPORT void insque(void* item, void* after) noexcept {
  auto* added = static_cast<qelem*>(item);
  auto* before = static_cast<qelem*>(after);
  qelem* next = before ? before->q_forw : nullptr;
  added->q_back = before;
  added->q_forw = next;
  if (before) before->q_forw = added;
  if (next) next->q_back = added;
}

BOBBIN_EXPORT void remque(void* item) noexcept {
  const auto* removed = static_cast<qelem*>(item);
  if (removed->q_back) removed->q_back->q_forw = removed->q_forw;
  if (removed->q_forw) removed->q_forw->q_back = removed->q_back;
}
