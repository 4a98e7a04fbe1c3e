// After a coroutine is resumed on another thread, a thread_local's name means that thread's copy
// ([basic.stc.thread]). The compiler must not keep its address across co_await.
//
// covers: A15
// axes: opt
#include <coroutine>

#include "../support.h"

thread_local int id;

struct Task {
  struct promise_type {
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> handle;
};

static Task report() {
  for (;;) {
    printf("on thread %d\n", id);
    co_await std::suspend_always{};
  }
}

int main() {
  id = 1;
  static const Task task = report();
  in_thread([] {
    id = 2;
    task.handle.resume();
  });
  task.handle.resume();
  task.handle.destroy();
}
