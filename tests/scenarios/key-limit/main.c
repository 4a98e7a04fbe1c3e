// There are 131,072 keys, and tss_create draws on the same supply as pthread_key_create. Past the
// limit comes EAGAIN, and deleting any key makes room. A thread pays only for the keys it sets.
//
// covers: C3
// glibc: Its table of keys has 1024 entries.
#include <errno.h>
#include <threads.h>

#include "../support.h"

enum { kLimit = 131072 };
static tss_t keys[kLimit + 1];
static int made, destroyed;

static void destroy(void* value) { destroyed += value != NULL; }

static void set_a_few(void) {
  const int chosen[] = {0, made / 2, made - 1};
  for (int i = 0; i < 3; i++) tss_set(keys[chosen[i]], &keys[chosen[i]]);
  int right = 0;
  for (int i = 0; i < made; i++) right += tss_get(keys[i]) == &keys[i];
  printf("values found: %d\n", right);
}

int main(void) {
  while (made <= kLimit && tss_create(&keys[made], destroy) == thrd_success) made++;
  printf("keys made: %d\n", made);
  pthread_key_t extra;
  show("one more gives EAGAIN", pthread_key_create(&extra, NULL) == EAGAIN);
  in_thread(set_a_few);
  printf("values destroyed: %d\n", destroyed);
  tss_delete(keys[made / 3]);
  show("deleting one makes room", pthread_key_create(&extra, NULL) == 0);
}
