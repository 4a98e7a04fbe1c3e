// The unwinder asks the loader for the tables of each frame that it meets (_dl_find_object). So an
// exception, pthread_exit and cancellation all cross a plugin's frames and destroy its locals,
// also after another plugin has come and gone at the same address.
//
// axes: compiler linker link
#include "../noisy.h"
#include "../plugin.h"
#include "failure.h"

static void (*call_back)(void (*)());

static void through_plugin(void (*callback)()) {
  try {
    const Noisy frame("program's frame");
    call_back(callback);
  } catch (const Failure& failure) {
    printf("caught %d\n", failure.code);
  }
}

static void* use(const char* path) {
  void* plugin = load(path);
  call_back = reinterpret_cast<decltype(call_back)>(symbol(plugin, "call_back"));
  return plugin;
}

int main() {
  puts("== thrown through a plugin");
  void* first = use("./libmiddle.so");
  through_plugin([] { throw Failure(6); });
  dlclose(first);

  puts("== thrown by another");
  use("./libmiddle0.so");
  through_plugin(nullptr);

  puts("== pthread_exit");
  in_thread([] { through_plugin([] { pthread_exit(nullptr); }); });

  puts("== cancellation");
  const pthread_t thread = spawn([] {
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, nullptr);  // Printing may be a point of it.
    through_plugin([] {
      pthread_setcancelstate(PTHREAD_CANCEL_ENABLE, nullptr);
      pause();
    });
  });
  pthread_cancel(thread);
  show("cancelled", join(thread) == PTHREAD_CANCELED);
}
