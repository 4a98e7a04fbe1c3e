// A process lives until its last thread ends, whichever that is, and then behaves as if that
// thread had called exit(0) (POSIX pthread_exit): atexit handlers run, and streams are flushed.
// The main thread's result can be collected like any other's.
//
// axes: link
#include "../support.h"

static __thread const char* name = "unnamed";
static pthread_t main_thread, second_thread;

static void goodbye(void) { printf("atexit, in the %s thread\n", name); }

static void* third(void* unused) {
  name = "third";
  printf("third: joined \"%s\"\n", (char*)join(second_thread));
  return unused;
}

static void* second(void* unused) {
  printf("second: joined \"%s\"\n", (char*)join(main_thread));
  second_thread = pthread_self();
  pthread_detach(start(third, unused));
  return "second's result";
}

int main(void) {
  atexit(goodbye);
  main_thread = pthread_self();
  start(second, NULL);
  pthread_exit("main's result");
}
