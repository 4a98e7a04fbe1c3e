// Two thousand keys can be made, set and destroyed. POSIX allows EAGAIN past PTHREAD_KEYS_MAX, but
// then one library that makes a key per object starves all the others.
//
// covers: C3
// glibc: Its table of keys has 1024 entries.
// axes: link
#include "../support.h"

enum { kWanted = 2000 };
static pthread_key_t keys[kWanted];
static int made, destroyed;

static void destroy(void* value) { destroyed += value != NULL; }

static void set_all(void) {
  for (int i = 0; i < made; i++) pthread_setspecific(keys[i], &keys[i]);
}

int main(void) {
  while (made < kWanted && pthread_key_create(&keys[made], destroy) == 0) made++;
  in_thread(set_all);
  printf("made %d, destroyed %d\n", made, destroyed);
}
