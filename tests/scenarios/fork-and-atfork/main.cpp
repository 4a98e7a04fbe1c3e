// The child of fork has one thread, a copy of the caller, with its thread_locals and key values.
// The other threads simply vanish, and none of their destructors runs. pthread_atfork handlers
// bracket the call like locks: prepared newest first, released oldest first (POSIX).
//
// covers: B2
// axes: link
#include "../noisy.h"
#include "../support.h"

static pthread_key_t key;
static thread_local int value = 1;

static void child() {
  printf("child: variable %d, key \"%s\"\n", value, static_cast<char*>(pthread_getspecific(key)));
  value = 3;
}

static void fork_from_worker() {
  thread_local const Noisy mine("worker's thread_local");
  value = 2;
  pthread_setspecific(key, "worker's");
  const int status = in_child(child);
  printf("parent: variable %d, child's status %d\n", value, status);
}

int main() {
  setvbuf(stdout, nullptr, _IONBF, 0);
  // The parent's handlers run while the child does, so they only take notes.
  static int parent_order;
  pthread_atfork([] { puts("prepare 1"); }, [] { parent_order = 10 * parent_order + 1; },
                 [] { puts("child 1"); });
  pthread_atfork([] { puts("prepare 2"); }, [] { parent_order = 10 * parent_order + 2; },
                 [] { puts("child 2"); });
  pthread_key_create(&key, nullptr);
  thread_local const Noisy mine("main's thread_local");
  in_thread(fork_from_worker);
  printf("the parent's handlers ran in the order %d\n", parent_order);
}
