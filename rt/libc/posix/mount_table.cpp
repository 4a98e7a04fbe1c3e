// Reading a table of mounts, such as /proc/mounts or /etc/fstab. A line has six fields, in which
// a space or a backslash is written as a backslash and three octal digits.

#include <mntent.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "rt/base/text.h"
#include "rt/libc/posix/exports.h"

namespace {

constexpr char kBlanks[] = " \t\n";

bool is_octal_escape(const char* text) {
  return text[0] == '\\' && strspn(text + 1, "01234567") >= 3;
}

// Decodes the next field where it lies. A missing one is empty.
char* take_field(char*& rest) {
  char* const field = rest + strspn(rest, kBlanks);
  char* const end = field + strcspn(field, kBlanks);
  rest = *end != '\0' ? end + 1 : end;
  char* out = field;
  for (const char* in = field; in < end; ++out) {
    if (is_octal_escape(in)) {
      *out = static_cast<char>((in[1] - '0') << 6 | (in[2] - '0') << 3 | (in[3] - '0'));
      in += 4;
    } else {
      *out = *in;
      in += in[0] == '\\' && in[1] == '\\' ? 2 : 1;
    }
  }
  *out = '\0';
  return field;
}

// Reads the next line that is no comment. What does not fit is dropped.
bool read_line(FILE* table, char* line, int size) {
  while (fgets(line, size, table) != nullptr) {
    for (int c = strchr(line, '\n') != nullptr ? '\n' : 0; c != '\n' && c != EOF;) c = getc(table);
    const char first = line[strspn(line, kBlanks)];
    if (first != '\0' && first != '#') return true;
  }
  return false;
}

}  // namespace

BOBBIN_EXPORT FILE* setmntent(const char* path, const char* mode) noexcept {
  return fopen(path, bobbin::Text<16>().add(mode, "e").c_str());
}

BOBBIN_EXPORT int endmntent(FILE* table) noexcept {
  if (table != nullptr) fclose(table);
  return 1;
}

BOBBIN_EXPORT mntent* getmntent_r(FILE* table, mntent* entry, char* buffer, int size) noexcept {
  if (!read_line(table, buffer, size)) return nullptr;
  *entry = {take_field(buffer), take_field(buffer),       take_field(buffer),
            take_field(buffer), atoi(take_field(buffer)), atoi(take_field(buffer))};
  return entry;
}

BOBBIN_EXPORT mntent* getmntent(FILE* table) noexcept {
  static mntent entry;
  static char line[4096];
  return getmntent_r(table, &entry, line, sizeof line);
}

BOBBIN_EXPORT char* hasmntopt(const mntent* entry, const char* option) noexcept {
  const size_t length = strlen(option);
  for (char* at = entry->mnt_opts;; ++at) {
    if (strncmp(at, option, length) == 0 && strchr(",=", at[length]) != nullptr) return at;
    at = strchr(at, ',');
    if (at == nullptr) return nullptr;
  }
}
