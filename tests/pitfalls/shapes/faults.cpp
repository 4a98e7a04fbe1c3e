// Each kind of fault in several shapes.
#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>

#include "shape.h"

namespace {

struct Tracked {
  int value = 1;
  ~Tracked() { use(value); }
};

// Does its work when it is destroyed.
struct Later {
  void (*work)() = nullptr;
  ~Later() {
    if (work != nullptr) work();
  }
};

void at_thread_exit(void (*work)()) {
  thread_local Later later;
  later.work = work;
}

Later at_exit;  // destroyed after the statics below
Tracked global;
thread_local Tracked at_namespace_scope;

struct Owner {
  static thread_local Tracked member;
};
thread_local Tracked Owner::member;

void touch_local() {
  thread_local Tracked local;
  use(++local.value);
}

void touch_static() {
  static Tracked local;
  use(local.value);
}

thread_local int plain = 7;
thread_local char buffer[32] = "text";
int* escaped = nullptr;

struct Base {
  int value = 0;
};
struct Derived : Base {
  long more[4] = {};
};
struct alignas(128) Line {};

}  // namespace

SHAPE(namespace_scope, "use-after-destruction") {
  in_thread([] {
    at_thread_exit([] { use(at_namespace_scope.value); });
    use(at_namespace_scope.value);
  });
}

SHAPE(member_write, "use-after-destruction") {
  in_thread([] {
    at_thread_exit([] { *hidden(&Owner::member.value) = 2; });
    use(Owner::member.value);
  });
}

SHAPE(named_directly, "use-after-destruction") {
  in_thread([] {
    at_thread_exit(touch_local);
    touch_local();
  });
}

SHAPE(mains_thread_local_from_a_static, "use-after-destruction") {
  touch_local();
  at_exit.work = touch_local;
}

SHAPE(local_static, "use-after-destruction") {
  touch_static();
  at_exit.work = touch_static;
}

SHAPE(static_from_another_thread, "use-after-destruction") {
  at_exit.work = [] { in_thread([] { global.value = 5; }); };
}

SHAPE(array_element, "use-after-destruction") {
  struct Element {
    int value = 1;
    [[gnu::noipa]] ~Element() { use(value); }
  };
  static Element elements[3];
  at_exit.work = [] { use(elements[2].value); };
}

SHAPE(destroyed_in_plugin, "use-after-destruction") {
  in_thread([] { call(open_plugin(), "read_after_destruction"); });
}

SHAPE(write_after_new_threads, "use-after-thread-exit") {
  in_thread([] { escaped = &plain; });
  for (int i = 0; i < 20; ++i) in_thread([] { use(plain); });
  in_thread([] { *escaped = 1; });
}

SHAPE(printed_string, "use-after-thread-exit") {
  in_thread([] { escaped = reinterpret_cast<int*>(buffer); });
  std::printf("%s!\n", reinterpret_cast<char*>(escaped));
}

SHAPE(object_of_ended_thread, "use-after-thread-exit") {
  in_thread([] { escaped = &at_namespace_scope.value; });
  use(*escaped);
}

SHAPE(plugin_of_ended_thread, "use-after-thread-exit") {
  in_thread([] { escaped = call(open_plugin(), "large_address"); });
  use(*escaped);
}

SHAPE(closed_plugin, "use-after-unload") {
  void* plugin = open_plugin("./libsmall.so");
  escaped = call(plugin, "level_address");
  dlclose(plugin);
  use(*escaped);
}

SHAPE(written_after_reload, "use-after-unload") {
  void* plugin = open_plugin("./libsmall.so");
  escaped = call(plugin, "level_address");
  dlclose(plugin);
  use(*call(open_plugin("./libsmall.so"), "level_address"));
  in_thread([] { *escaped = 1; });
}

SHAPE(large_block_of_closed_plugin, "use-after-unload") {
  void* plugin = open_plugin();
  escaped = call(plugin, "large_address");
  dlclose(plugin);
  use(*escaped);
}

SHAPE(inner_block, "use-after-scope") {
  {
    int local = 1;
    escaped = hidden(&local);
  }
  *escaped = 2;
}

SHAPE(temporary_string, "use-after-scope") {
  const char* text = hidden(std::string("short").c_str());
  use(*text);
}

SHAPE(returned_function, "use-after-scope") {
  void (*const volatile leak)() = [] {
    int local = 1;
    escaped = hidden(&local);
  };
  leak();
  use(*escaped);
}

SHAPE(local_of_ended_thread, "use-after-scope") {
  in_thread([] {
    int local = 1;
    escaped = hidden(&local);
  });
  use(*escaped);
}

SHAPE(deleted_by_another_thread, "use-after-free") {
  escaped = new int(1);
  in_thread([] { delete escaped; });
  *escaped = 2;
}

SHAPE(moved_by_realloc, "use-after-free") {
  auto* old = static_cast<char*>(std::calloc(8, 1));
  char* stale = hidden(old);
  opaque(std::realloc(old, 16));
  use(*stale);
}

SHAPE(copied_from_a_plugins_block, "use-after-free") {
  int* number = call(open_plugin(), "new_number");
  delete hidden(number);
  char copy[sizeof *number];
  std::memcpy(hidden(copy), number, *hidden(&static_cast<const std::size_t&>(sizeof copy)));
}

SHAPE(freed_twice, "double-free") {
  void* block = std::malloc(100'000);
  std::free(hidden(block));
  std::free(block);
}

SHAPE(deleted_in_two_threads, "double-free") {
  escaped = new int[4];
  in_thread([] { delete[] escaped; });
  in_thread([] { delete[] escaped; });
}

SHAPE(not_from_the_heap, "invalid-free") { std::free(hidden(&global)); }
SHAPE(array_without_cookie, "new-delete-mismatch") { delete hidden(new int[4]); }
SHAPE(array_with_cookie, "new-delete-mismatch") { delete hidden(new Tracked[4]); }
SHAPE(scalar_without_cookie, "new-delete-mismatch") { delete[] hidden(new int); }
SHAPE(scalar_read_for_a_cookie, "new-delete-mismatch") { delete[] hidden(new Tracked); }
SHAPE(malloc_then_delete, "new-delete-mismatch") {
  delete hidden(static_cast<int*>(std::malloc(4)));
}
SHAPE(new_then_free, "new-delete-mismatch") { std::free(hidden(new int)); }
SHAPE(wrong_size, "new-delete-mismatch") { delete hidden<Base>(new Derived); }
SHAPE(wrong_alignment, "new-delete-mismatch") { ::operator delete(hidden(new Line)); }

SHAPE(one_past_the_end, "heap-overflow") { use(hidden(new char[13]())[13]); }
SHAPE(written_by_strcpy, "heap-overflow") { std::strcpy(hidden(new char[4]), hidden("four")); }

SHAPE(word_before_like_a_cookie, "heap-overflow") {
  use(hidden(static_cast<long*>(std::calloc(4, sizeof(long))))[-1]);
}

SHAPE(written_without_hooks, "heap-overflow") {
  auto* text = static_cast<char*>(std::malloc(4));
  std::sprintf(hidden(text), "%d", 123456);
  std::free(text);
}
