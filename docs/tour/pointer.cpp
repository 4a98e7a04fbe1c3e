// Chapter 1: two threads read the same segment register, and reach different memory.
#include <cstdio>
#include <thread>

thread_local int x;

void report(const char* who) {
  unsigned short selector = 0;
  char* pointer = nullptr;
#ifdef __x86_64__
  asm volatile("mov %%fs, %0; mov %%fs:0, %1" : "=r"(selector), "=r"(pointer));
#else
  asm volatile("mov %%gs, %0; mov %%gs:0, %1" : "=r"(selector), "=r"(pointer));
#endif
  std::printf("%-6s  selector %#x  TP %p  x at TP%+td\n", who, selector, pointer,
              reinterpret_cast<char*>(&x) - pointer);
}

int main() {
  report("main");
  std::thread(report, "worker").join();
}
