// A program with a 32-bit off_t can list a directory, and return to a place in it, even where the
// file system's positions are 64-bit hashes.
//
// glibc: on a 32-bit target under QEMU, readdir fails with EOVERFLOW at the first such position
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include "../checks.h"

int main(void) {
  enum { kEntries = 22 };
  require(mkdir("folder", 0777) == 0 && chdir("folder") == 0, "make a folder");
  for (char name[] = "a-file"; name[0] < 'a' + kEntries - 2; ++name[0]) close(creat(name, 0666));

  DIR* stream = opendir(".");
  long places[kEntries];
  char names[kEntries][8];
  int count = 0;
  for (; count < kEntries; ++count) {
    places[count] = telldir(stream);
    const struct dirent* entry = readdir(stream);
    if (entry == NULL) break;
    memcpy(names[count], entry->d_name, sizeof names[count]);
  }
  show("every entry is listed", count == kEntries && readdir(stream) == NULL);
  while (count-- > 0) {
    seekdir(stream, places[count]);
    const struct dirent* entry = readdir(stream);
    CHECK(entry != NULL && same(entry->d_name, names[count]));
  }
  passed("seekdir returns to each");
}
