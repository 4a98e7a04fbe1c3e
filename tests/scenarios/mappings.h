// The kernel's view of this process's memory, from /proc/self/maps.
#pragma once

#include <string.h>

#include "support.h"

struct Mapping {
  uintptr_t begin, end;
  char access[4];    // Such as "r-x".
  const char* line;  // The whole line, which ends with the file's name.
};

// Counts the mappings for which `matches(mapping, wanted)` is true.
static inline int count_mappings(bool (*matches)(const struct Mapping*, const void*),
                                 const void* wanted) {
  FILE* maps = fopen("/proc/self/maps", "r");
  require(maps != NULL, "open /proc/self/maps");
  int count = 0;
  char line[4352];
  while (fgets(line, sizeof line, maps)) {
    struct Mapping mapping = {0, 0, "", line};
    char* rest = NULL;
    mapping.begin = strtoul(line, &rest, 16);
    mapping.end = strtoul(rest + 1, &rest, 16);
    memcpy(mapping.access, rest + 1, 3);
    count += matches(&mapping, wanted);
  }
  fclose(maps);
  return count;
}

static inline bool names_file(const struct Mapping* mapping, const void* name) {
  return strstr(mapping->line, (const char*)name) != NULL;
}

static inline bool is_mapped(const char* file_name) {
  return count_mappings(names_file, file_name) > 0;
}

static inline bool lets_write(const struct Mapping* mapping, const void* address) {
  return mapping->begin <= (uintptr_t)address && (uintptr_t)address < mapping->end &&
         mapping->access[1] == 'w';
}

static inline bool is_writable(const void* address) {
  return count_mappings(lets_write, address) > 0;
}
