// The runtime sets a thread's pointer once. From then on the kernel keeps it with the other
// registers: across context switches, in a signal handler (even on another stack), and in the
// child of fork, whose only thread is a copy of the caller.
//
// covers: B2
// axes: link
#include <signal.h>
#include <stdatomic.h>

#include "../support.h"
#include "../thread_pointer.h"

enum { kThreads = 4 };
static __thread volatile uintptr_t remembered;
static pthread_barrier_t turn;
static atomic_int changes;
static volatile sig_atomic_t kept_in_handler;

static bool is_kept(void) { return remembered == thread_pointer(); }

static void switch_often(void) {
  remembered = thread_pointer();
  for (int i = 0; i < 20; i++) {
    pthread_barrier_wait(&turn);  // All but the last to arrive must give up the processor.
    changes += !is_kept();
  }
}

static void on_signal(int number) {
  (void)number;
  kept_in_handler = is_kept();
}

static void report_child(void) { show("kept in the child of fork", is_kept()); }

static void signal_and_fork(void) {
  remembered = thread_pointer();
  static char other_stack[1 << 16];
  sigaltstack(&(stack_t){.ss_sp = other_stack, .ss_size = sizeof other_stack}, NULL);
  sigaction(SIGUSR1, &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_ONSTACK}, NULL);
  raise(SIGUSR1);
  show("kept in a signal handler", kept_in_handler);
  require(in_child(report_child) == 0, "fork");
}

int main(void) {
  pthread_barrier_init(&turn, NULL, kThreads);
  pthread_t threads[kThreads];
  for (int i = 0; i < kThreads; i++) threads[i] = spawn(switch_often);
  for (int i = 0; i < kThreads; i++) join(threads[i]);
  show("kept across context switches", changes == 0);
  in_thread(signal_and_fork);
}
