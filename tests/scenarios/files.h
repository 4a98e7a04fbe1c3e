// Rearranging the files in a scenario's private working folder.
#pragma once

#include <fcntl.h>

#include "support.h"

static inline void copy_file(const char* from, const char* to) {
  const int source = open(from, O_RDONLY);
  const int copy = open(to, O_WRONLY | O_CREAT | O_EXCL, 0755);
  require(source >= 0 && copy >= 0, "copy a file");
  char buffer[4096];
  for (ssize_t size; (size = read(source, buffer, sizeof buffer)) > 0;) {
    require(write(copy, buffer, (size_t)size) == size, "write a copy");
  }
  close(source);
  close(copy);
}

static inline void move_file(const char* from, const char* to) {
  copy_file(from, to);  // Not rename: `from` may be a symbolic link.
  require(unlink(from) == 0, "remove a file");
}
