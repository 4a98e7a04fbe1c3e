// C11's <threads.h> is the same machinery under other names: a thread's result is an int, tss_t is
// a key, and thread_local is the compiler's __thread.
//
// covers: C3
// link: static
// axes: link
#include <threads.h>

#include "../support.h"

enum { kThreads = 3 };
static thread_local int own = 10;
static once_flag once = ONCE_FLAG_INIT;
static tss_t key;
static mtx_t mutex;
static cnd_t all_here;
static int set_ups, arrived, destroyed;

static void destroy(void* value) {
  mtx_lock(&mutex);
  destroyed += *(int*)value;
  mtx_unlock(&mutex);
}

static void set_up(void) {
  set_ups++;
  tss_create(&key, destroy);
}

static int worker(void* number) {
  call_once(&once, set_up);
  own += (int)(intptr_t)number;
  tss_set(key, &own);

  mtx_lock(&mutex);
  if (++arrived == kThreads) cnd_broadcast(&all_here);
  while (arrived < kThreads) cnd_wait(&all_here, &mutex);
  mtx_unlock(&mutex);

  if (own % 2) thrd_exit(-*(int*)tss_get(key));
  return *(int*)tss_get(key);
}

int main(void) {
  mtx_init(&mutex, mtx_timed);
  cnd_init(&all_here);
  thrd_t threads[kThreads];
  for (intptr_t i = 0; i < kThreads; i++) thrd_create(&threads[i], worker, (void*)i);
  show("main is one of the workers", thrd_equal(thrd_current(), threads[0]));
  for (int i = 0; i < kThreads; i++) {
    int result = 0;
    thrd_join(threads[i], &result);
    printf("result %d\n", result);
  }
  printf("set up %d time; the destroyed values add up to %d\n", set_ups, destroyed);
  show("main has a value", tss_get(key) != NULL);

  mtx_lock(&mutex);
  show("a held mutex is busy", mtx_trylock(&mutex) == thrd_busy);
  show("a deadline passes",
       cnd_timedwait(&all_here, &mutex, &(struct timespec){1, 0}) == thrd_timedout);
  mtx_unlock(&mutex);
  thrd_yield();
  show("a sleep ends", thrd_sleep(&(struct timespec){0, 1000}, NULL) == 0);
  tss_delete(key);
  cnd_destroy(&all_here);
  mtx_destroy(&mutex);
}
