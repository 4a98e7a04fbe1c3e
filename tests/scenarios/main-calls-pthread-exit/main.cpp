// pthread_exit from main ends that thread like any other: its thread_locals ([basic.stc.thread])
// and key values (POSIX) are destroyed. The process exits with status 0 when its last thread ends.
//
// covers: A11
// glibc: It skips the main thread's thread_local destructors unless that thread is the last.
// axes: link
#include "../noisy.h"
#include "../support.h"

static pthread_t main_thread;
static bool key_destroyed;

static void outlive_main() {
  join(main_thread);
  printf("main joined, key value %s\n", key_destroyed ? "destroyed" : "leaked");
}

int main() {
  static const Noisy global("static");
  thread_local const Noisy local("main's thread_local");
  pthread_key_t key;
  pthread_key_create(&key, [](void*) { key_destroyed = true; });
  pthread_setspecific(key, &global);
  main_thread = pthread_self();
  spawn(outlive_main);
  pthread_exit(nullptr);
}
