// Programs use TLS without declaring any. errno is per thread (C11 7.5), and so is the C++
// library's record of the exceptions that are in flight or being handled ([except.uncaught]).
//
// covers: B5
// axes: compiler link
#include <cerrno>
#include <exception>

#include "../support.h"

static void* report(void* who) {
  printf("%s: %d in flight, %s being handled\n", static_cast<const char*>(who),
         std::uncaught_exceptions(), std::current_exception() ? "one" : "none");
  return nullptr;
}

static void report_here_and_elsewhere() {
  static char main_name[] = "  main";
  static char worker_name[] = "  worker";
  report(main_name);
  join(start(report, worker_name));
}

struct Witness {
  ~Witness() {
    puts("while main unwinds");
    report_here_and_elsewhere();
  }
};

int main() {
  errno = 0;
  in_thread(
      [] { show("a worker's failed call sets its errno", close(-1) == -1 && errno == EBADF); });
  show("and main's", errno == EBADF);

  try {
    const Witness witness;
    throw 1;
  } catch (int) {
    puts("in main's handler");
    report_here_and_elsewhere();
  }
}
