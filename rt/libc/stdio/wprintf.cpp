// Formatted output of wide characters, with the names that _FORTIFY_SOURCE uses.
#include <array>

#include "rt/base/export.h"
#include "rt/libc/stdio/print.h"
#include "rt/libc/stdio/trusted_format.h"
#include "rt/libc/stdio/wide.h"
#include "rt/libc/string/fortify.h"

using namespace bobbin::stdio;

BOBBIN_EXPORT int vfwprintf(FILE* file, const wchar_t* text, va_list list) {
  const Operation stream(file);
  if (!stream->takes_wide()) return -1;
  const auto drain = [](void* target, const wchar_t* data, size_t size) {
    return write_wide(*static_cast<Stream*>(target), data, size);
  };
  std::array<wchar_t, 256> buffer;
  Output<wchar_t> output(buffer.data(), buffer.size(), drain, &*stream);
  return format(output, text, list, bobbin::arch::rounding_mode());
}

// Unlike vsnprintf, this fails if the text does not fit.
BOBBIN_EXPORT int vswprintf(wchar_t* buffer, size_t size, const wchar_t* format,
                            va_list list) noexcept {
  const int count = print(buffer, size, format, list);
  return static_cast<size_t>(count) < size ? count : -1;
}

BOBBIN_EXPORT int vwprintf(const wchar_t* format, va_list list) {
  return vfwprintf(stdout, format, list);
}

BOBBIN_EXPORT int fwprintf(FILE* file, const wchar_t* format, ...) {
  BOBBIN_WITH_VA_LIST(format, vfwprintf(file, format, list));
}

BOBBIN_EXPORT int wprintf(const wchar_t* format, ...) {
  BOBBIN_WITH_VA_LIST(format, vfwprintf(stdout, format, list));
}

BOBBIN_EXPORT int swprintf(wchar_t* buffer, size_t size, const wchar_t* format, ...) noexcept {
  BOBBIN_WITH_VA_LIST(format, vswprintf(buffer, size, format, list));
}

BOBBIN_EXPORT int __vfwprintf_chk(FILE* file, int level, const wchar_t* format, va_list list) {
  return vfwprintf(file, trusted(format, level), list);
}

BOBBIN_EXPORT int __vwprintf_chk(int level, const wchar_t* format, va_list list) {
  return vfwprintf(stdout, trusted(format, level), list);
}

BOBBIN_EXPORT int __vswprintf_chk(wchar_t* buffer, size_t size, int level, size_t room,
                                  const wchar_t* format, va_list list) {
  if (size > room) __chk_fail();
  return vswprintf(buffer, size, trusted(format, level), list);
}

BOBBIN_EXPORT int __fwprintf_chk(FILE* file, int level, const wchar_t* format, ...) {
  BOBBIN_WITH_VA_LIST(format, vfwprintf(file, trusted(format, level), list));
}

BOBBIN_EXPORT int __wprintf_chk(int level, const wchar_t* format, ...) {
  BOBBIN_WITH_VA_LIST(format, vfwprintf(stdout, trusted(format, level), list));
}

BOBBIN_EXPORT int __swprintf_chk(wchar_t* buffer, size_t size, int level, size_t room,
                                 const wchar_t* format, ...) {
  BOBBIN_WITH_VA_LIST(format, __vswprintf_chk(buffer, size, level, room, format, list));
}

BOBBIN_EXPORT wchar_t* __fgetws_chk(wchar_t* line, size_t room, int size, FILE* file) {
  if (size > 0 && static_cast<size_t>(size) > room) __chk_fail();
  return fgetws(line, size, file);
}
