// A thread gets the stack size that it asked for, however much TLS the program has: POSIX's
// pthread_attr_setstacksize sets the minimum size of the stack. The library that picks the size
// cannot know the TLS of the others.
//
// glibc: It takes TLS out of the stack size, and refuses the thread when too little is left.
// axes: link
#include "../support.h"

static __thread volatile char scratch[320 << 10];

static void* worker(void* unused) {
  printf("worker: %d\n", ++scratch[sizeof scratch - 1]);
  return unused;
}

int main(void) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 256 << 10);
  pthread_t thread;
  const int error = pthread_create(&thread, &attributes, worker, NULL);
  if (!error) join(thread);
  printf("pthread_create: %d\n", error);
}
