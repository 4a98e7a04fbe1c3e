// A thread_local first used by a key's destructor is still destroyed before the thread is gone:
// if it was constructed, it is destroyed on thread exit ([basic.stc.thread]). This happens when a
// C clean-up callback calls into C++ code, such as a logger.
//
// covers: A8 C2
// glibc: It runs thread_local destructors once, before the keys', so a later one never runs.
// axes: link
#include "../noisy.h"
#include "../support.h"

static pthread_key_t key;

int main() {
  pthread_key_create(&key, [](void*) { thread_local const Noisy late("late"); });
  in_thread([] {
    thread_local const Noisy early("early");
    pthread_setspecific(key, &key);
  });
  puts("joined");
}
