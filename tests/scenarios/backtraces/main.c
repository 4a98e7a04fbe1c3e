// backtrace asks the unwinder for the return addresses on the stack, and backtrace_symbols names
// them from the dynamic symbols. Both work in any thread, and in a signal handler.
//
// flags: -rdynamic -fasynchronous-unwind-tables -fno-optimize-sibling-calls
// needs: dynamic
#define _GNU_SOURCE
#include <dlfcn.h>
#include <execinfo.h>
#include <netdb.h>
#include <netinet/in.h>
#include <signal.h>

#include "../checks.h"

enum { kRoom = 64 };

__attribute__((noinline)) void inner(void) {
  void* frames[kRoom];
  CHECK(backtrace(frames, 0) == 0);
  CHECK(backtrace(frames, 1) == 1);
  const int count = backtrace(frames, kRoom);
  CHECK(count >= 3 && count < kRoom && frames[count - 1] != NULL);
  // In Thumb code the lowest bit of a return address is a mode, which the unwinder drops.
  CHECK(((size_t)frames[1] | 1) == ((size_t)__builtin_return_address(0) | 1));

  char** names = backtrace_symbols(frames, count);
  char ending[32];
  snprintf(ending, sizeof ending, ") [%p]", frames[0]);
  CHECK(strstr(names[0], "(inner+0x") && same(strrchr(names[0], ')'), ending));
  CHECK(strstr(names[1], "(outer+0x"));
  free(names);
}

__attribute__((noinline)) void outer(void) { inner(); }

static void on_signal(int number) {
  if (number == SIGUSR1) outer();
}

static void describe_to_a_file(void) {
  void* addresses[] = {(void*)0x10, (char*)describe_to_a_file};
  int ends[2];
  require(pipe(ends) == 0, "make a pipe");
  backtrace_symbols_fd(addresses, 2, ends[1]);
  char text[8192] = "";
  CHECK(read(ends[0], text, sizeof text - 1) > 0);
  CHECK(strncmp(text, "[0x10]\n", 7) == 0 && strstr(text, "(+0x") && strstr(text, ")[0x"));
}

static void set_h_errno(void) { h_errno = TRY_AGAIN; }

int main(void) {
  outer();
  in_thread(outer);
  signal(SIGUSR1, on_signal);
  raise(SIGUSR1);
  describe_to_a_file();
  passed("backtraces");

  // What libraries import, whether or not they use a network.
  in_thread(set_h_errno);
  CHECK(h_errno == 0 && in6addr_loopback.s6_addr[15] == 1 && in6addr_any.s6_addr[15] == 0);
  CHECK(dlopen("libresolv.so.2", RTLD_NOW) != NULL);
  CHECK(pthread_setconcurrency(-1) == EINVAL);
  CHECK(pthread_setconcurrency(3) == 0 && pthread_getconcurrency() == 3);
  passed("variables and hints");
}
