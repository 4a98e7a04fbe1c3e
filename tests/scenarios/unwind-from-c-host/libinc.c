// flags: -funwind-tables
#include <pthread.h>
#include <stdio.h>

static void clean_up(void* unused) { puts(unused ? "" : "C plugin's handler"); }

void call_back(void (*callback)(void)) {
  pthread_cleanup_push(clean_up, NULL);
  callback();
  pthread_cleanup_pop(0);
}
