// flags: -fexceptions
#include <pthread.h>

void say(void* text);

void through_exceptions_frame(void (*callback)(void)) {
  pthread_cleanup_push(say, "middle handler, compiled with -fexceptions");
  callback();
  pthread_cleanup_pop(0);
}
