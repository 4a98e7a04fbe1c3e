// Patterns that look like faults and are not.
#include <cxxabi.h>
#include <dlfcn.h>
#include <pthread.h>

#include <coroutine>
#include <csetjmp>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <new>
#include <string>

#include "shape.h"

namespace {

struct Later {
  void (*work)() = nullptr;
  ~Later() {
    if (work != nullptr) work();
  }
} at_exit;

void require(bool condition) {
  if (!condition) std::abort();
}

// Leaves marks of dead locals in deep frames, then leaves those frames by `leave`.
[[gnu::noinline]] void descend(int depth, void (*leave)()) {
  {
    char gone[200];
    std::memset(hidden(gone), 0, sizeof gone);
  }
  const std::string alive(40, 'x');
  depth == 0 ? leave() : descend(depth - 1, leave);
  use(alive[0]);
}

[[gnu::noinline]] void use_much_stack() {
  char bytes[8000];
  for (char& byte : bytes) *hidden(&byte) = 1;
}

struct Generator {
  struct promise_type {
    Generator get_return_object() {
      return {std::coroutine_handle<promise_type>::from_promise(*this)};
    }
    static std::suspend_never initial_suspend() { return {}; }
    static std::suspend_always final_suspend() noexcept { return {}; }
    static void return_void() {}
    static void unhandled_exception() {}
  };
  std::coroutine_handle<> handle;
};

Generator count() {
  for (int i = 0;; ++i) {
    const std::string text = std::to_string(i);
    co_await std::suspend_always{};
    use(*hidden(text.data()));
  }
}

}  // namespace

SHAPE(cout_in_destructors, "clean") {
  at_exit.work = [] { std::cout << std::string(30, '.') << '\n' << std::flush; };
}

SHAPE(trivial_variables_read_late, "clean") {
  static int counter = 1;
  static thread_local int local = 2;
  at_exit.work = [] { use(*hidden(&counter) + *hidden(&local)); };
}

SHAPE(never_destroyed, "clean") {
  static union Shell {
    std::string text;
    Shell() : text(50, 'x') {}
    ~Shell() {}  // NOLINT(modernize-use-equals-default): that would delete it
  } shell;
  static const auto& leaked = *new std::string(50, 'y');
  at_exit.work = [] { require(shell.text[49] == 'x' && leaked[49] == 'y'); };
}

SHAPE(reborn_by_placement_new, "clean") {
  static std::string phoenix = "first";
  at_exit.work = [] {
    new (&phoenix) std::string("second");
    require(phoenix == "second");
  };
}

SHAPE(registered_function_is_no_destructor, "clean") {
  static long kept = 1;
  __cxxabiv1::__cxa_atexit([](void* number) { ++*static_cast<long*>(number); }, &kept, nullptr);
  at_exit.work = [] { require(*hidden(&kept) == 2); };
}

SHAPE(exceptions, "clean") {
  try {
    descend(10, [] { opaque(::operator new(~std::size_t{0} / 2 - 100)); });
  } catch (const std::bad_alloc&) {
    use_much_stack();
  }
}

SHAPE(long_jump, "clean") {
  static std::jmp_buf back;
  const auto jump = [] {
    {
      char gone[300];
      opaque(gone);
    }
    std::longjmp(back, 1);
  };
  if (setjmp(back) == 0) (*hidden(&jump))();
  use_much_stack();
}

SHAPE(threads_exit_and_are_reused, "clean") {
  for (int i = 0; i < 300; ++i) {
    in_thread([] {
      thread_local std::string name(30, 'n');
      thread_local Later later{use_much_stack};
      descend(3, [] { pthread_exit(nullptr); });
    });
  }
}

SHAPE(coroutine, "clean") {
  static std::coroutine_handle<> handle = count().handle;
  in_thread([] { handle.resume(); });
  handle.resume();
  handle.destroy();
}

SHAPE(signal_stack, "clean") {
  static char memory[64 * 1024];
  const stack_t stack = {memory, 0, sizeof memory};
  struct sigaction action = {};
  action.sa_handler = [](int) { use_much_stack(); };
  action.sa_flags = SA_ONSTACK;
  require(sigaltstack(&stack, nullptr) == 0 && sigaction(SIGUSR1, &action, nullptr) == 0);
  std::raise(SIGUSR1);
}

SHAPE(plugins_come_and_go, "clean") {
  for (int i = 0; i < 100; ++i) {
    void* plugin = open_plugin(i % 2 == 0 ? "./libsmall.so" : "./libplugin.so");
    require((*call(plugin, "level_address"))++ == 3);
    dlclose(plugin);
  }
}

// Read without hooks, as a debugger would.
SHAPE(fill_bytes, "clean") {
  const auto peek = [](const unsigned char* byte)
                        __attribute__((no_sanitize_address, noipa)) { return *byte; };
  auto* bytes = hidden(new unsigned char[10]);
  require(peek(bytes) == 0xcd && peek(bytes - 1) == 0xfd && peek(bytes + 10) == 0xfd);
  delete[] hidden(bytes);
  require(peek(bytes + 9) == 0xdd);
}
