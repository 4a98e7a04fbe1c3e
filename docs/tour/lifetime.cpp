// Chapter 3: one thread runs two tasks, as a pool's worker does.
#include <cstdio>
#include <thread>

struct Noisy {
  explicit Noisy(const char* text) : name(text) { std::printf("construct %s\n", name); }
  ~Noisy() { std::printf("destroy %s\n", name); }
  const char* name;
  int uses = 0;
};

Noisy global("global");
thread_local Noisy first("first");
thread_local Noisy second("second");

void task(const char* who) { std::printf("%s: use %d of second\n", who, ++second.uses); }

int main() {
  std::thread([] {
    task("task 1");
    task("task 2");
  }).join();
  task("main");
}
