// A joinable thread's result waits until somebody joins it. A detached thread frees itself, and
// cannot be joined; its destructors run all the same. A thread's name, which debuggers show, is
// the kernel's: at most 15 bytes, and inherited from its creator.
//
// link: static
// axes: link
#define _GNU_SOURCE
#include <errno.h>
#include <semaphore.h>

#include "../support.h"

static sem_t may_end, has_ended;
static pthread_key_t key;

static void signal_the_end(void* semaphore) { sem_post(semaphore); }

static void* wait_then_return(void* result) {
  pthread_setspecific(key, &has_ended);
  sem_wait(&may_end);
  return result;
}

static void let_it_end(void) {
  sem_post(&may_end);
  sem_wait(&has_ended);
}

static void print_name(const char* when, pthread_t thread) {
  char name[16] = "";
  pthread_getname_np(thread, name, sizeof name);
  printf("%s: %s\n", when, name);
}

int main(void) {
  sem_init(&may_end, 0, 0);
  sem_init(&has_ended, 0, 0);
  pthread_key_create(&key, signal_the_end);

  pthread_setname_np(pthread_self(), "creator");
  pthread_t thread = start(wait_then_return, "a result");
  print_name("a new thread's name", thread);
  pthread_setname_np(thread, "fifteen letters");
  print_name("renamed", thread);
  show("a longer name is refused", pthread_setname_np(thread, "sixteen letters!") == ERANGE);
  print_name("main's name", pthread_self());

  show("a running thread is busy", pthread_tryjoin_np(thread, NULL) == EBUSY);
  show("a deadline passes",
       pthread_timedjoin_np(thread, NULL, &(struct timespec){1, 0}) == ETIMEDOUT);
  show("joining oneself is refused", pthread_join(pthread_self(), NULL) == EDEADLK);
  let_it_end();
  printf("joined later: %s\n", (char*)join(thread));

  show("detached while it runs", pthread_detach(start(wait_then_return, NULL)) == 0);
  let_it_end();

  thread = start(wait_then_return, NULL);
  let_it_end();
  show("detached as it ends", pthread_detach(thread) == 0);

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  show("detached from birth", pthread_create(&thread, &attributes, wait_then_return, NULL) == 0);
  let_it_end();
}
