// A thread_local is constructed at its first use in each thread. A thread that never uses it runs
// neither its constructor nor its destructor.
//
// Myth: each namespace-scope variable waits for its own first use. The compiler makes one guard
// and one initialiser for the whole translation unit, so using one variable constructs them all
// ([basic.start.dynamic] allows it). Those of other units, and those inside functions, still wait.
//
// covers: A2 A3
// axes: compiler linker link opt
#include "../noisy.h"
#include "../support.h"

thread_local Noisy first("first");
thread_local Noisy second("second");
extern thread_local Noisy elsewhere;

static void use_local() { thread_local const Noisy local("local"); }

int main() {
  in_thread([] { puts("a thread that uses nothing"); });
  in_thread([] {
    puts("a thread that uses the local, twice");
    use_local();
    use_local();
  });
  in_thread([] {
    puts("a thread that uses only the second");
    puts(second.name());
    puts("and then the one in another file");
    puts(elsewhere.name());
  });
}
