// longjmp puts back every register that a call preserves, and the signal mask only if sigsetjmp was
// asked to save it. Its fortified form refuses to jump into a function that has returned.
//
// flags: -D_FORTIFY_SOURCE=2
// axes: compiler link
#include <setjmp.h>
#include <signal.h>

#include "../support.h"

static sigjmp_buf buffer;
static volatile long integers[18] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18};
static volatile double reals[18] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18};

// clang-format off
#define EACH(f) f(0) f(1) f(2) f(3) f(4) f(5) f(6) f(7) f(8) \
                f(9) f(10) f(11) f(12) f(13) f(14) f(15) f(16) f(17)
// clang-format on
#define LOAD(n)                           \
  const long i##n = integers[n] * factor; \
  const double r##n = reals[n] * factor;
#define KEPT(n) &&i##n == integers[n] * factor&& r##n == reals[n] * factor

// Holds more values across `call` than any target has preserved registers, so it uses them all.
__attribute__((noinline)) static bool registers_survive(void (*volatile call)(void), int factor) {
  EACH(LOAD)
  call();
  return true EACH(KEPT);
}

static void jump(void) { siglongjmp(buffer, 0); }

static void spoil_registers_and_jump(void) {
  if (sigsetjmp(buffer, 0) == 0) registers_survive(jump, -1);
}

__attribute__((noinline)) static bool blocked_after_jump(int save_mask) {
  sigset_t mask;
  sigemptyset(&mask);
  sigprocmask(SIG_SETMASK, &mask, NULL);
  if (sigsetjmp(buffer, save_mask) == 0) raise(SIGUSR1);
  sigprocmask(SIG_BLOCK, NULL, &mask);
  return sigismember(&mask, SIGUSR1);
}

static void jump_from_handler(int number) { siglongjmp(buffer, number); }
static void leave_quietly(int number) { _exit(128 + number); }

__attribute__((noinline)) static void set_in_a_large_frame(void) {
  char room[8192];
  if (sigsetjmp(buffer, 0) != 0) _exit(address_of(room) != 0);
}

static void jump_to_a_dead_frame(void) {
  signal(SIGABRT, leave_quietly);
  close(STDERR_FILENO);
  set_in_a_large_frame();
  jump();
}

int main(void) {
  show("registers survive", registers_survive(spoil_registers_and_jump, (int)integers[2]));

  // This stack lies above the frame that the handler jumps to.
  char signal_stack[65536];
  sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
  sigaction(SIGUSR1, &(struct sigaction){.sa_handler = jump_from_handler, .sa_flags = SA_ONSTACK},
            NULL);
  show("the handler's mask stays, if none was saved", blocked_after_jump(0));
  show("a saved mask comes back", !blocked_after_jump(1));
  show("a jump to a dead frame aborts", in_child(jump_to_a_dead_frame) == 128 + SIGABRT);
}
