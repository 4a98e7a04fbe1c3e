// Cleanup handlers run newest first when a thread exits or is cancelled, before its keys'
// destructors. In plain C, pthread_cleanup_push registers a jump buffer with the runtime. With
// -fexceptions it registers nothing, and relies on unwinding. Both kinds can share one stack,
// if its plain frames have unwind tables; on arm and riscv64 those must be asked for.
//
// A request to cancel waits while cancellation is disabled, and then for a cancellation point.
//
// flags: -funwind-tables
// link: static
// axes: compiler link opt
#include "../support.h"

void through_exceptions_frame(void (*callback)(void));

void say(void* text) { puts(text); }

static pthread_key_t key;
static void (*end_thread)(void);

static void inner(void) {
  pthread_cleanup_push(say, "popped and dropped");
  pthread_cleanup_pop(0);
  pthread_cleanup_push(say, "popped and run");
  pthread_cleanup_pop(1);
  pthread_cleanup_push(say, "inner handler");
  end_thread();
  pthread_cleanup_pop(0);
}

static void outer(void) {
  pthread_setspecific(key, "key's destructor");
  pthread_cleanup_push(say, "outer handler");
  through_exceptions_frame(inner);
  pthread_cleanup_pop(0);
}

static void leave(void) { pthread_exit("a result"); }

static volatile bool passed_enabling;

static void be_cancelled(void) {
  int state = -1;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &state);
  pthread_cancel(pthread_self());
  pthread_testcancel();
  show("alive while cancellation is disabled", state == PTHREAD_CANCEL_ENABLE);
  pthread_setcancelstate(state, NULL);
  passed_enabling = true;
  pthread_testcancel();
}

int main(void) {
  pthread_key_create(&key, say);
  puts("== pthread_exit");
  end_thread = leave;
  puts(join(spawn(outer)));
  puts("== cancellation");
  end_thread = be_cancelled;
  show("cancelled, at the next point", join(spawn(outer)) == PTHREAD_CANCELED && passed_enabling);
}
