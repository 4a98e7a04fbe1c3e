// A thread_local belongs to the thread, not to the task. A pool's thread does not end between
// tasks, so no destructor runs, and each task inherits what the last one left: here, a login.
// A scope guard at the task boundary cures it.
//
// covers: A13
#include "../noisy.h"
#include "../support.h"

namespace {

struct Context {
  Noisy life{"context"};
  const char* user = "nobody";
};

thread_local Context context;

struct TaskScope {
  ~TaskScope() { context.user = "nobody"; }
};

using Task = void (*)();
constexpr Task kQueue[] = {
    [] { printf("task 1 logs in as %s\n", context.user = "admin"); },
    [] { printf("task 2 runs as %s\n", context.user); },
};

}  // namespace

int main() {
  puts("a plain pool");
  in_thread([] {
    for (const Task task : kQueue) task();
  });
  puts("a pool with a scope guard");
  in_thread([] {
    for (const Task task : kQueue) {
      const TaskScope scope;
      task();
    }
  });
}
