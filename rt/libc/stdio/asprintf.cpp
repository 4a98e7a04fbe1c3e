// Formatted output to memory from malloc, and to a file descriptor.
#include <array>

#include "rt/base/export.h"
#include "rt/libc/stdio/growing_text.h"
#include "rt/libc/stdio/print.h"

using namespace bobbin::stdio;

BOBBIN_EXPORT int vasprintf(char** result, const char* text, va_list list) noexcept {
  const auto drain = [](void* target, const char* data, size_t size) {
    return static_cast<GrowingText<char>*>(target)->append(data, size);
  };
  GrowingText<char> gathered;
  std::array<char, 512> buffer;
  Output<char> output(buffer.data(), buffer.size(), drain, &gathered);
  const int count = format(output, text, list, bobbin::arch::rounding_mode());
  if (count < 0 || !gathered.append("", 0)) {
    free(gathered.data);
    return -1;
  }
  *result = gathered.data;
  return count;
}

BOBBIN_EXPORT int asprintf(char** result, const char* format, ...) noexcept {
  BOBBIN_WITH_VA_LIST(format, vasprintf(result, format, list));
}
BOBBIN_ALIAS(__asprintf, asprintf);

BOBBIN_EXPORT int vdprintf(int descriptor, const char* format, va_list list) {
  Stream stream(descriptor, Stream::kUnbuffered);
  return print(stream, format, list);
}

BOBBIN_EXPORT int dprintf(int descriptor, const char* format, ...) {
  BOBBIN_WITH_VA_LIST(format, vdprintf(descriptor, format, list));
}
