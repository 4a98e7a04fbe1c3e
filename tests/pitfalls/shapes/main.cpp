#include <dlfcn.h>
#include <pthread.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "shape.h"

void use(long value) {
  static volatile long sink = 0;
  sink = sink + value;
}
void* opaque(const void* pointer) { return const_cast<void*>(pointer); }

void in_thread(void (*work)()) {
  const auto start = [](void* function) -> void* {
    reinterpret_cast<void (*)()>(function)();
    return nullptr;
  };
  pthread_t thread;
  if (pthread_create(&thread, nullptr, start, reinterpret_cast<void*>(work)) != 0) std::abort();
  pthread_join(thread, nullptr);
}

void* open_plugin(const char* path) {
  void* plugin = dlopen(path, RTLD_NOW);
  if (plugin == nullptr) std::abort();
  return plugin;
}

int* call(void* plugin, const char* function) {
  return reinterpret_cast<int* (*)()>(dlsym(plugin, function))();
}

int main(int argc, char** argv) {
  for (const Shape* shape = Shape::first; shape != nullptr; shape = shape->next) {
    if (argc == 1) std::printf("%s %s\n", shape->name, shape->diagnosis);
    if (argc > 1 && std::strcmp(argv[1], shape->name) == 0) shape->run();
  }
}
