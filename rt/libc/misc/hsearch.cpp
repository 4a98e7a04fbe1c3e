// hsearch: a table of strings whose size is fixed when it is made. A key goes in the first free
// slot from where its hash points.
#include <errno.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include <bit>
#include <climits>

#include "rt/base/export.h"

struct _ENTRY {  // <search.h> leaves this type to us
  ENTRY entry;
};

namespace {

constinit hsearch_data global_table = {};

// FNV-1a.
unsigned hash_of(const char* key) {
  unsigned hash = 0x811c9dc5;
  for (; *key != '\0'; ++key) hash = (hash ^ static_cast<unsigned char>(*key)) * 0x1000193;
  return hash ^ hash >> 16;
}

int refuse(int error) {
  errno = error;
  return 0;
}

}  // namespace

BOBBIN_EXPORT int hcreate_r(size_t count, hsearch_data* table) noexcept {
  if (table->table) return 0;
  if (count > UINT_MAX / 4) return refuse(ENOMEM);
  table->size = std::bit_ceil(static_cast<unsigned>(count + count / 2 + 4));
  table->filled = 0;
  table->table = static_cast<_ENTRY*>(calloc(table->size, sizeof(_ENTRY)));
  return table->table ? 1 : 0;
}

BOBBIN_EXPORT void hdestroy_r(hsearch_data* table) noexcept {
  free(table->table);
  *table = {};
}

BOBBIN_EXPORT int hsearch_r(ENTRY item, ACTION action, ENTRY** found,
                            hsearch_data* table) noexcept {
  for (unsigned slot = hash_of(item.key);; ++slot) {
    *found = &table->table[slot & (table->size - 1)].entry;
    if (!(*found)->key) break;
    if (strcmp((*found)->key, item.key) == 0) return 1;
  }
  if (action == FIND || table->filled + 1 == table->size) {  // one free slot ends every search
    *found = nullptr;
    return refuse(action == FIND ? ESRCH : ENOMEM);
  }
  **found = item;
  ++table->filled;
  return 1;
}

BOBBIN_EXPORT int hcreate(size_t count) noexcept { return hcreate_r(count, &global_table); }
BOBBIN_EXPORT void hdestroy() noexcept { hdestroy_r(&global_table); }

BOBBIN_EXPORT ENTRY* hsearch(ENTRY item, ACTION action) noexcept {
  ENTRY* found = nullptr;
  hsearch_r(item, action, &found, &global_table);
  return found;
}
