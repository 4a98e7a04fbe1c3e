// A key's destructor runs when a thread ends, after the thread_local destructors, and only for a
// value that is not null. The value is cleared first. If a destructor sets one again there is
// another round, up to PTHREAD_DESTRUCTOR_ITERATIONS (four) in all.
//
// Neither pthread_key_delete nor exit runs a destructor (POSIX pthread_key_create).
//
// covers: C2
// axes: link
#include "../noisy.h"
#include "../support.h"

namespace {

pthread_key_t key, stubborn_key;

void destroy(void* value) {
  printf("destructor of \"%s\"; the key now reads %s\n", static_cast<const char*>(value),
         pthread_getspecific(key) ? "the same" : "null");
}

void come_back(void* value) {
  static int round;
  printf("round %d\n", ++round);
  pthread_setspecific(stubborn_key, value);
}

void try_case(const char* name, void (*body)()) {
  printf("== %s\n", name);
  in_thread(body);
}

}  // namespace

int main() {
  pthread_key_create(&key, destroy);
  pthread_key_create(&stubborn_key, come_back);
  try_case("a value set after a thread_local was made", [] {
    thread_local const Noisy older("thread_local");
    pthread_setspecific(key, "value");
  });
  try_case("a value set back to null", [] {
    pthread_setspecific(key, "withdrawn");
    pthread_setspecific(key, nullptr);
  });
  try_case("a destructor that sets its key again", [] { pthread_setspecific(stubborn_key, "x"); });
  try_case("a deleted key, whose index is in use again", [] {
    pthread_setspecific(key, "orphan");
    pthread_key_delete(key);
    pthread_key_create(&key, destroy);
  });
  puts("== exit");
  pthread_setspecific(key, "main's");
}
