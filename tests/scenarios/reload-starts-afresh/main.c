// A library that is closed and loaded again starts from its initial image in every thread: in the
// one that reloads it, in one that lives through the reload, and in one that inherits the memory
// of a finished thread. The three sizes take different paths through a runtime.
//
// covers: P3
// axes: linker
#include "../plugin.h"

enum { kRounds = 3 };
static void* plugin;
static pthread_barrier_t step;
static int fresh;

static void look(void) { fresh += call(plugin, "is_fresh"); }

static void veteran(void) {
  for (int round = 0; round < kRounds; round++) {
    pthread_barrier_wait(&step);
    look();
    pthread_barrier_wait(&step);
  }
}

static void reload(const char* path) {
  fresh = 0;
  const pthread_t thread = spawn(veteran);
  for (int round = 0; round < kRounds; round++) {
    plugin = load(path);
    look();
    in_thread(look);
    pthread_barrier_wait(&step);
    pthread_barrier_wait(&step);
    dlclose(plugin);
  }
  join(thread);
  printf("%s: fresh %d times of %d\n", path, fresh, 3 * kRounds);
}

int main(void) {
  pthread_barrier_init(&step, NULL, 2);
  reload("./libsmall.so");
  reload("./libpages.so");
  reload("./libhuge.so");
}
