// A dlopen that fails leaves nothing behind: no mapping, no open file, no module, and no
// constructor run, even of a dependency that was loaded on the way. dlerror then names the
// library, the cause and the numbers, once, and only to the thread that failed.
//
// covers: P6
// glibc: It does not say who needed a missing library, calls one for another machine missing,
//   and gives no size when TLS does not fit.
#define _GNU_SOURCE
#include <elf.h>
#include <link.h>
#include <stddef.h>

#include "../files.h"
#include "../mappings.h"
#include "../plugin.h"

static int count_module(struct dl_phdr_info* info, size_t size, void* count) {
  (void)info, (void)size;
  ++*(int*)count;
  return 0;
}

// A number that grows with each module, and with each file left open.
static int things_held(void) {
  int count = dup(STDOUT_FILENO);  // The lowest free descriptor.
  close(count);
  dl_iterate_phdr(count_module, &count);
  return count;
}

static void* ask_for_error(void* unused) { return unused ? unused : dlerror(); }

static void fail_to_load(const char* path, const char* cause) {
  const int before = things_held();
  printf("%s: %s\n", path, dlopen(path, RTLD_NOW) ? "loaded" : "refused");
  require(join(start(ask_for_error, NULL)) == NULL, "keep the error from other threads");
  const char* error = dlerror();
  printf("  the error names it and \"%s\": %s\n", cause,
         error && strstr(error, path + 2) && strstr(error, cause) ? "yes" : "no");
  require(dlerror() == NULL, "clear the error");
  show("  anything left",
       things_held() != before || is_mapped(path + 2) || is_mapped("libhelper.so"));
}

static void copy_for_another_machine(const char* from, const char* to) {
  copy_file(from, to);
  const ElfW(Half) machine = EM_MIPS;
  const int file = open(to, O_WRONLY);
  require(pwrite(file, &machine, sizeof machine, offsetof(ElfW(Ehdr), e_machine)) > 0, "patch");
  close(file);
}

int main(void) {
  unlink("libgone.so");
  copy_for_another_machine("libhelper.so", "libforeign.so");
  fail_to_load("./libabsent.so", "No such file");
  fail_to_load("./liborphan.so", "libgone.so");
  fail_to_load("./libunresolved.so", "no_such_function");
  fail_to_load("./libforeign.so", "machine");
  fail_to_load("./libgreedy.so", "50000000");

  puts("with RTLD_LAZY, a missing function matters only if it is called");
  printf("%d\n", call(or_exit(dlopen("./libunresolved.so", RTLD_LAZY)), "answer"));
}
