// Handlers, masks and waiting for signals. Signals 32 and 33 are the runtime's own: a program can
// neither catch nor block them.
//
// glibc: on riscv64 under QEMU 7.2, which misplaces the field, a handler's sa_mask is lost
#define _GNU_SOURCE
#include <signal.h>
#include <sys/signalfd.h>
#include <sys/time.h>
#include <time.h>

#include "../checks.h"

static char alternate[1 << 16];
static volatile sig_atomic_t calls;
static volatile sig_atomic_t value;
static volatile sig_atomic_t on_alternate;
static sigset_t mask_in_handler;

static void count(int number) { calls += number != 0; }

static void inspect(int number, siginfo_t* info, void* context) {
  value = number == info->si_signo && context != NULL ? info->si_value.sival_int : -1;
  on_alternate = address_of(&number) - address_of(alternate) < sizeof alternate;
  sigprocmask(SIG_BLOCK, NULL, &mask_in_handler);
}

static sigset_t set_of(int number) {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, number);
  return set;
}

static void sets(void) {
  sigset_t set;
  sigset_t old;
  CHECK(SIGRTMIN == 34 && SIGRTMAX == 64);
  CHECK(sigfillset(&set) == 0 && sigismember(&set, 31) && sigismember(&set, 64));
  CHECK(!sigismember(&set, 32) && !sigismember(&set, 33));
  CHECK(sigdelset(&set, 40) == 0 && !sigismember(&set, 40) && !sigisemptyset(&set));
  FAILS(sigaddset(&set, 32), EINVAL);
  FAILS(sigaddset(&set, 65), EINVAL);
  FAILS(sigaction(33, NULL, NULL), EINVAL);
  memset(&set, 0xff, sizeof set);
  CHECK(pthread_sigmask(SIG_SETMASK, &set, &old) == 0 && sigprocmask(SIG_SETMASK, &old, &set) == 0);
  CHECK(sigismember(&set, 34) && !sigismember(&set, 32) && !sigismember(&set, 33));
  CHECK(pthread_sigmask(99, &set, NULL) == EINVAL);
  passed("sets and masks");
}

static void handlers(void) {
  struct sigaction action = {.sa_sigaction = inspect, .sa_flags = SA_SIGINFO | SA_ONSTACK};
  struct sigaction old;
  action.sa_mask = set_of(SIGRTMIN + 1);
  CHECK(sigaltstack(&(stack_t){.ss_sp = alternate, .ss_size = sizeof alternate}, NULL) == 0);
  CHECK(sigaction(SIGUSR1, &action, NULL) == 0 && sigaction(SIGUSR1, NULL, &old) == 0);
  CHECK(old.sa_sigaction == inspect && (old.sa_flags & SA_ONSTACK) != 0);
  CHECK(sigismember(&old.sa_mask, SIGRTMIN + 1) && !sigismember(&old.sa_mask, SIGINT));
  CHECK(sigqueue(getpid(), SIGUSR1, (union sigval){.sival_int = 42}) == 0);
  CHECK(value == 42 && on_alternate && sigismember(&mask_in_handler, SIGRTMIN + 1));

  CHECK(signal(SIGUSR2, count) == SIG_DFL && kill(getpid(), SIGUSR2) == 0 && calls == 1);
  CHECK(sysv_signal(SIGUSR2, count) == count && raise(SIGUSR2) == 0 && calls == 2);
  CHECK(signal(SIGUSR2, count) == SIG_DFL && signal(SIGKILL, count) == SIG_ERR);
  passed("handlers");
}

static void waiting(void) {
  const sigset_t wanted = set_of(SIGUSR2);
  sigset_t old;
  sigset_t pending;
  siginfo_t info;
  int number = 0;
  struct signalfd_siginfo record;
  sigprocmask(SIG_BLOCK, &wanted, &old);
  CHECK(raise(SIGUSR2) == 0 && sigpending(&pending) == 0 && sigismember(&pending, SIGUSR2));
  CHECK(sigwait(&wanted, &number) == 0 && number == SIGUSR2);
  CHECK(raise(SIGUSR2) == 0 && sigwaitinfo(&wanted, &info) == SIGUSR2 && info.si_code == SI_USER);
  CHECK(raise(SIGUSR2) == 0 && read(signalfd(-1, &wanted, 0), &record, sizeof record) > 0);
  CHECK(record.ssi_signo == SIGUSR2 && calls == 2 && raise(SIGUSR2) == 0);
  FAILS(sigsuspend(&old), EINTR);
  CHECK(calls == 3);

  struct timespec left = {0, 0};
  signal(SIGALRM, count);
  setitimer(ITIMER_REAL, &(struct itimerval){{0, 5000}, {0, 5000}}, NULL);
  FAILS(pause(), EINTR);
  FAILS(nanosleep(&(struct timespec){100, 0}, &left), EINTR);
  CHECK(left.tv_sec > 50 && sleep(100) > 50);
  alarm(0);
  passed("waiting");
}

int main(void) {
  sets();
  handlers();
  waiting();
  printf("%s, %s, ", strsignal(SIGSEGV), sigabbrev_np(SIGCHLD));
  printf("%s, ", strsignal(SIGRTMIN + 2));
  printf("%s\n", strsignal(32));
}
