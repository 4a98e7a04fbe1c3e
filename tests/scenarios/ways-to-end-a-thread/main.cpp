// However a thread ends, its locals are destroyed first and its thread_locals next.
//
// pthread_exit and cancellation do that by forced unwinding: an exception that a handler may see,
// as abi::__forced_unwind, but must throw on.
//
// covers: A11
// axes: compiler linker link
#include <cxxabi.h>

#include "../noisy.h"
#include "../support.h"

static void try_way(const char* name, void (*way)()) {
  static void (*end_thread)();
  end_thread = way;
  printf("== %s\n", name);
  const void* result = join(spawn([] {
    thread_local const Noisy mine("thread_local");
    const Noisy local("local");
    try {
      end_thread();
    } catch (abi::__forced_unwind&) {
      puts("forced unwind");
      throw;
    }
  }));
  printf("result: %s\n", result == PTHREAD_CANCELED ? "cancelled" : result ? "a value" : "null");
}

int main() {
  static int value;
  try_way("return", [] {});
  try_way("pthread_exit", [] { pthread_exit(&value); });
  try_way("cancellation", [] {
    pthread_cancel(pthread_self());
    pthread_testcancel();
  });
}
