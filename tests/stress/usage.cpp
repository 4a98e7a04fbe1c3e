// Reads /proc through plain system calls, so that measuring allocates nothing.
#include "tests/stress/usage.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>

#include "tests/stress/stress.h"

namespace bobbin::stress {
namespace {

// Passes the start of each line to `visit`.
template <typename Visit>
void for_each_line(const char* path, Visit visit) {
  const int file = open(path, O_RDONLY);
  expect(file >= 0, "/proc can be read");
  char line[64];
  std::size_t length = 0;
  char buffer[4096];
  for (ssize_t size; (size = read(file, buffer, sizeof buffer)) > 0;) {
    for (ssize_t i = 0; i < size; ++i) {
      if (buffer[i] == '\n') {
        line[length] = '\0';
        visit(line);
        length = 0;
      } else if (length + 1 < sizeof line) {
        line[length++] = buffer[i];
      }
    }
  }
  close(file);
}

long status_field(const char* name) {
  const std::size_t length = std::strlen(name);
  long value = -1;
  for_each_line("/proc/self/status", [&](const char* line) {
    if (std::strncmp(line, name, length) == 0) value = std::strtol(line + length, nullptr, 10);
  });
  expect(value >= 0, "/proc/self/status has the field");
  return value;
}

}  // namespace

Usage measure_usage() {
  Usage usage{.resident_kib = status_field("RssAnon:")};
  for_each_line("/proc/self/maps", [&](const char* line) {
    char* dash = nullptr;
    const unsigned long begin = std::strtoul(line, &dash, 16);
    usage.mapped_kib += static_cast<long>((std::strtoul(dash + 1, nullptr, 16) - begin) / 1024);
    ++usage.mappings;
  });
  for (int descriptor = 0; descriptor < 256; ++descriptor) {
    usage.descriptors += fcntl(descriptor, F_GETFD) != -1;
  }
  return usage;
}

long count_kernel_threads() { return status_field("Threads:"); }

}  // namespace bobbin::stress
