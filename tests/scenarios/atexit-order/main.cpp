// atexit handlers and the destructors of statics are one list, run newest first
// ([basic.start.term]). A handler that is registered during exit runs next. The list has no fixed
// size, though C promises only 32. Functions in .fini_array come last, and then streams are
// flushed.
//
// covers: A11
// status: 7
// axes: linker link
#include "../noisy.h"
#include "../support.h"

static int handlers_run;

[[gnu::constructor(101)]] static void early() { puts("constructor with a priority"); }
[[gnu::destructor]] static void late() { printf(".fini_array, and a line that exit must flush\n"); }

static const Noisy global("global");

int main() {
  atexit([] { printf("first handler, after %d others\n", handlers_run); });
  static const Noisy local("local static");
  for (int i = 0; i < 1000; i++) atexit([] { handlers_run++; });
  atexit([] {
    puts("last handler");
    atexit([] { puts("a handler registered during exit"); });
  });
  exit(7);
}
