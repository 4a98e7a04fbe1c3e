#include <pthread.h>
#include <stdlib.h>

static pthread_key_t key;
static void release(void* value) { free(value); }

void attach(void) {
  pthread_key_create(&key, release);
  pthread_setspecific(key, malloc(16));
}
