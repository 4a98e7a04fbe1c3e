// Unoptimised, the macros also call a function that the runtime must define.
//
// flags: -fexceptions -O0
#include <pthread.h>

void say(void* text);

void through_exceptions_frame(void (*callback)(void)) {
  pthread_cleanup_push(say, "middle handler, compiled with -fexceptions");
  callback();
  pthread_cleanup_pop(0);
}
