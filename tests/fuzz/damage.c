// damage FILE STEP [COMMAND...]
//
// Cuts FILE short at every length, and gives each word of its headers and tables several wrong
// values; of those cases it takes every STEP-th. Each copy goes to dlopen, or is the last argument
// of COMMAND. It must be loaded or refused: a crash or a hang fails the test.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { kLoaded = 0, kRefused = 2, kPatience = 60 };

static union {
  ElfW(Ehdr) header;
  uint32_t words[1 << 16];
} file;

static char path[] = "./damaged-XXXXXX";
static char* command[16];
static long step, cases, loaded, refused, failed;

static int open_and_close(void) {
  void* library = dlopen(path, RTLD_NOW);
  if (!library) return dlerror() ? kRefused : 1;
  Dl_info info;
  dladdr(dlsym(library, "pointers"), &info);
  dladdr(dlsym(library, "exported_tls"), &info);
  dladdr(dlsym(library, "absent"), &info);
  return dlclose(library) == 0 ? kLoaded : 1;
}

// Tries the first `size` bytes of `file` in a child. Returns a wait status if that went wrong.
static int try_copy(size_t size) {
  if (cases++ % step != 0) return 0;
  const int copy = open(path, O_WRONLY);
  if (write(copy, &file, size) != (ssize_t)size || ftruncate(copy, (off_t)size) != 0) exit(1);
  close(copy);
  if (fork() == 0) {
    alarm(kPatience);
    if (!command[0]) _exit(open_and_close());
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    execv(command[0], command);
    _exit(1);
  }
  int status = -1;
  wait(&status);
  if (status == W_EXITCODE(kLoaded, 0)) return ++loaded, 0;
  if (status == W_EXITCODE(kRefused, 0)) return ++refused, 0;
  return ++failed, status;
}

static void damage_words(size_t start, size_t length, size_t size) {
  for (size_t i = start / 4; i < (start + length) / 4; ++i) {
    const uint32_t right = file.words[i];
    const uint32_t wrong[] = {0, 1, 1U << 30, ~0U, right ^ 0x40, right ^ 0x1000, right ^ 0x10000};
    for (size_t k = 0; k < sizeof wrong / sizeof *wrong; ++k) {
      file.words[i] = wrong[k];
      const int status = wrong[k] == right ? 0 : try_copy(size);
      if (status) printf("status %#x with %#x at offset %#zx\n", status, wrong[k], 4 * i);
    }
    file.words[i] = right;
  }
}

int main(int count, char** arguments) {
  if (count < 3 || count > 16) return 1;
  step = atol(arguments[2]);
  memcpy(command, arguments + 3, (size_t)(count - 3) * sizeof(char*));
  if (count > 3) command[count - 3] = path;
  const ssize_t got = read(open(arguments[1], O_RDONLY), &file, sizeof file);
  const int copy = mkstemp(path);
  if (got <= 0 || copy < 0 || close(copy) != 0) return 1;
  const size_t size = (size_t)got;

  try_copy(size);
  if (loaded != 1) return puts("the undamaged file does not load"), unlink(path), 1;

  // The first segment holds the headers and all tables but the dynamic section.
  const ElfW(Phdr)* segments = (const ElfW(Phdr)*)((char*)&file + file.header.e_phoff);
  for (int i = 0; i < file.header.e_phnum; ++i) {
    const ElfW(Phdr) segment = segments[i];
    if (segment.p_type == PT_DYNAMIC || (segment.p_type == PT_LOAD && segment.p_offset == 0)) {
      damage_words(segment.p_offset, segment.p_filesz, size);
    }
  }
  for (size_t length = size; length-- > 0;) {
    const int status = try_copy(length);
    if (status) printf("status %#x with the first %zu bytes\n", status, length);
  }
  unlink(path);
  printf("%ld loaded, %ld refused, %ld crashed or hung\n", loaded, refused, failed);
  return failed != 0 || refused == 0;
}
