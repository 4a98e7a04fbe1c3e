// A static program has no loader, so its start-up code does a loader's work. If the program is
// position-independent, that code first relocates it, TLS image included. Then it calls the
// resolvers of indirect functions, and then the constructors, which may already use TLS.
//
// link: static-pie
// axes: compiler linker link
#include "../support.h"

static const char* volatile in_data = "data";
static __thread const char* volatile in_tls = "TLS";
static const char* seen_by_constructor;

static const char* chosen(void) { return "the resolver's choice"; }
static const char* (*choose(void))(void) { return chosen; }
const char* indirect(void) __attribute__((ifunc("choose")));

__attribute__((constructor)) static void construct(void) { seen_by_constructor = in_tls; }

static void report(void) { printf("%s, %s, %s\n", in_data, in_tls, indirect()); }

int main(void) {
  printf("the constructor saw %s\n", seen_by_constructor);
  report();
  in_thread(report);
}
