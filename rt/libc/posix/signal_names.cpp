// Signals in words. Programs print these, so they are glibc's to the letter.

#include <csignal>
#include <cstdio>
#include <cstring>

#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/signals.h"

namespace {

// Arrays, not pointers, so that the table needs no relocation.
struct Names {
  unsigned char number;
  char abbreviation[7];
  char description[25];
};

constexpr Names kNames[] = {
    {SIGHUP, "HUP", "Hangup"},
    {SIGINT, "INT", "Interrupt"},
    {SIGQUIT, "QUIT", "Quit"},
    {SIGILL, "ILL", "Illegal instruction"},
    {SIGTRAP, "TRAP", "Trace/breakpoint trap"},
    {SIGABRT, "ABRT", "Aborted"},
    {SIGBUS, "BUS", "Bus error"},
    {SIGFPE, "FPE", "Floating point exception"},
    {SIGKILL, "KILL", "Killed"},
    {SIGUSR1, "USR1", "User defined signal 1"},
    {SIGSEGV, "SEGV", "Segmentation fault"},
    {SIGUSR2, "USR2", "User defined signal 2"},
    {SIGPIPE, "PIPE", "Broken pipe"},
    {SIGALRM, "ALRM", "Alarm clock"},
    {SIGTERM, "TERM", "Terminated"},
    {SIGSTKFLT, "STKFLT", "Stack fault"},
    {SIGCHLD, "CHLD", "Child exited"},
    {SIGCONT, "CONT", "Continued"},
    {SIGSTOP, "STOP", "Stopped (signal)"},
    {SIGTSTP, "TSTP", "Stopped"},
    {SIGTTIN, "TTIN", "Stopped (tty input)"},
    {SIGTTOU, "TTOU", "Stopped (tty output)"},
    {SIGURG, "URG", "Urgent I/O condition"},
    {SIGXCPU, "XCPU", "CPU time limit exceeded"},
    {SIGXFSZ, "XFSZ", "File size limit exceeded"},
    {SIGVTALRM, "VTALRM", "Virtual timer expired"},
    {SIGPROF, "PROF", "Profiling timer expired"},
    {SIGWINCH, "WINCH", "Window changed"},
    {SIGPOLL, "POLL", "I/O possible"},
    {SIGPWR, "PWR", "Power failure"},
    {SIGSYS, "SYS", "Bad system call"},
};

const Names* names_of(int number) {
  for (const Names& names : kNames) {
    if (names.number == number) return &names;
  }
  return nullptr;
}

constinit thread_local char numbered[sizeof "Real-time signal -2147483648"] = {};

}  // namespace

BOBBIN_EXPORT const char* sigabbrev_np(int number) noexcept {
  const Names* names = names_of(number);
  return names != nullptr ? names->abbreviation : nullptr;
}

BOBBIN_EXPORT const char* sigdescr_np(int number) noexcept {
  const Names* names = names_of(number);
  return names != nullptr ? names->description : nullptr;
}

BOBBIN_EXPORT char* strsignal(int number) noexcept {
  if (const Names* names = names_of(number)) return const_cast<char*>(names->description);
  if (posix::is_program_signal(number)) {
    snprintf(numbered, sizeof numbered, "Real-time signal %d",
             number - kernel::kFirstPublicRealtimeSignal);
  } else {
    snprintf(numbered, sizeof numbered, "Unknown signal %d", number);
  }
  return numbered;
}

BOBBIN_EXPORT void psignal(int number, const char* prefix) {
  if (prefix == nullptr) prefix = "";
  const char* colon = *prefix != '\0' ? ": " : "";
  if (const Names* names = names_of(number)) {
    fprintf(stderr, "%s%s%s\n", prefix, colon, names->description);
  } else {
    fprintf(stderr, "%s%sUnknown signal %d\n", prefix, colon, number);
  }
}
