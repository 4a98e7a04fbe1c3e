// What gdb_test.cpp debugs. A worker stops in `pause_here`, by way of the plugin if it is given
// one.
#include <dlfcn.h>
#include <pthread.h>

struct Named {
  ~Named() { id = 0; }
  int id;
};

thread_local int counter = 1;
static thread_local int twin = 2;  // the plugin has one too
pthread_key_t keys[3];

void release(void* /*value*/) {}
void pause_here() {}

void* work(void* plugin) {
  thread_local Named older{10};
  thread_local Named newer{20};
  counter = 7;
  twin = 8;
  pthread_setspecific(keys[0], reinterpret_cast<void*>(0x1234));
  // The new key gets the index of the old one, and must not show its value.
  pthread_setspecific(keys[1], &counter);
  pthread_key_delete(keys[1]);
  pthread_key_create(&keys[1], nullptr);
  pthread_key_delete(keys[2]);
  plugin ? reinterpret_cast<void (*)(void (*)())>(plugin)(pause_here) : pause_here();
  return nullptr;
}

int main([[maybe_unused]] int count, [[maybe_unused]] char** arguments) {
  void* plugin = nullptr;
#ifndef STATIC
  plugin = dlsym(dlopen(arguments[1], RTLD_NOW), "call_back");
#endif
  for (pthread_key_t& key : keys) pthread_key_create(&key, release);
  pthread_t worker;
  pthread_create(&worker, nullptr, work, plugin);
  pthread_join(worker, nullptr);
}
