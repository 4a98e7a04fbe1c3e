// A plugin with a few bytes of initial-exec TLS loads, and a thread older than the plugin sees its
// initial values, relocated. The ELF ABI lets a loader refuse such a library, but language
// runtimes and OpenMP ship them.
//
// covers: P1
// axes: compiler linker opt
#include "../plugin.h"

static pthread_barrier_t loaded;
static int (*bump)(void);
static const char** (*label_slot)(void);

static void older(void) {
  pthread_barrier_wait(&loaded);
  printf("older thread: %d %s\n", bump(), *label_slot());
}

int main(void) {
  pthread_barrier_init(&loaded, NULL, 2);
  const pthread_t thread = spawn(older);
  void* plugin = load("./libie.so");
  bump = symbol(plugin, "bump");
  label_slot = symbol(plugin, "label_slot");
  bump();
  printf("main: %d %s\n", bump(), *label_slot());
  pthread_barrier_wait(&loaded);
  join(thread);
}
