// The names that _FORTIFY_SOURCE gives to stdio's functions. `room` is the size of the buffer as
// far as the compiler knows it; running past that ends the program.
#include "rt/base/export.h"
#include "rt/libc/stdio/print.h"
#include "rt/libc/stdio/trusted_format.h"
#include "rt/libc/string/fortify.h"

using bobbin::stdio::trusted;

namespace {

void check_fits(size_t size, size_t count, size_t room) {
  size_t total = 0;
  if (__builtin_mul_overflow(size, count, &total) || total > room) __chk_fail();
}

// Only a line that really is too long fails, not a size that would allow one.
char* get_line_checked(char* line, size_t room, int size, FILE* file) {
  if (size <= 0 || static_cast<size_t>(size) <= room) return fgets_unlocked(line, size, file);
  if (room == 0) __chk_fail();
  line[room - 1] = '\n';  // Becomes the terminator if the line fills the buffer.
  char* const result = fgets_unlocked(line, static_cast<int>(room), file);
  const bool filled = result != nullptr && line[room - 1] == '\0';
  const bool complete = room > 1 && filled && line[room - 2] == '\n';
  if (filled && !complete && fgetc_unlocked(file) != EOF) __chk_fail();
  return result;
}

}  // namespace

BOBBIN_EXPORT int __vfprintf_chk(FILE* file, int level, const char* format, va_list list) {
  return vfprintf(file, trusted(format, level), list);
}

BOBBIN_EXPORT int __vprintf_chk(int level, const char* format, va_list list) {
  return vfprintf(stdout, trusted(format, level), list);
}

BOBBIN_EXPORT int __vdprintf_chk(int descriptor, int level, const char* format, va_list list) {
  return vdprintf(descriptor, trusted(format, level), list);
}

BOBBIN_EXPORT int __vasprintf_chk(char** text, int level, const char* format, va_list list) {
  return vasprintf(text, trusted(format, level), list);
}

BOBBIN_EXPORT int __vsnprintf_chk(char* buffer, size_t size, int level, size_t room,
                                  const char* format, va_list list) {
  check_fits(size, 1, room);
  return bobbin::stdio::print(buffer, size, trusted(format, level), list);
}

BOBBIN_EXPORT int __vsprintf_chk(char* buffer, int level, size_t room, const char* format,
                                 va_list list) {
  const int count = bobbin::stdio::print(buffer, room, trusted(format, level), list);
  if (count >= 0) check_fits(static_cast<size_t>(count) + 1, 1, room);
  return count;
}

BOBBIN_EXPORT int __fprintf_chk(FILE* file, int level, const char* format, ...) {
  BOBBIN_WITH_VA_LIST(format, vfprintf(file, trusted(format, level), list));
}

BOBBIN_EXPORT int __printf_chk(int level, const char* format, ...) {
  BOBBIN_WITH_VA_LIST(format, vfprintf(stdout, trusted(format, level), list));
}

BOBBIN_EXPORT int __dprintf_chk(int descriptor, int level, const char* format, ...) {
  BOBBIN_WITH_VA_LIST(format, vdprintf(descriptor, trusted(format, level), list));
}

BOBBIN_EXPORT int __asprintf_chk(char** text, int level, const char* format, ...) {
  BOBBIN_WITH_VA_LIST(format, vasprintf(text, trusted(format, level), list));
}

BOBBIN_EXPORT int __snprintf_chk(char* buffer, size_t size, int level, size_t room,
                                 const char* format, ...) {
  BOBBIN_WITH_VA_LIST(format, __vsnprintf_chk(buffer, size, level, room, format, list));
}

BOBBIN_EXPORT int __sprintf_chk(char* buffer, int level, size_t room, const char* format, ...) {
  BOBBIN_WITH_VA_LIST(format, __vsprintf_chk(buffer, level, room, format, list));
}

BOBBIN_EXPORT char* __fgets_unlocked_chk(char* line, size_t room, int size, FILE* file) {
  return get_line_checked(line, room, size, file);
}

BOBBIN_EXPORT char* __fgets_chk(char* line, size_t room, int size, FILE* file) {
  return get_line_checked(line, room, size, &*bobbin::stdio::Operation(file));
}

BOBBIN_EXPORT size_t __fread_unlocked_chk(void* items, size_t room, size_t size, size_t count,
                                          FILE* file) {
  check_fits(size, count, room);
  return fread_unlocked(items, size, count, file);
}

BOBBIN_EXPORT size_t __fread_chk(void* items, size_t room, size_t size, size_t count, FILE* file) {
  check_fits(size, count, room);
  return fread(items, size, count, file);
}
