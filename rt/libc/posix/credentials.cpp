// Changing the user and the groups.
//
// POSIX gives these to the process, but Linux to each thread, and a thread left behind would keep
// a privilege that the program believes it has dropped. So the caller makes the change, then has
// every other thread repeat it in a signal handler, and returns when all have.
//
// `lock` admits one change at a time. No further thread gets a mapping meanwhile, or a stream of
// new ones could keep us asking for ever. Those under way may start and end. Repeating a change is
// harmless.

#include <grp.h>
#include <unistd.h>

#include <atomic>

#include "rt/kernel/fatal.h"
#include "rt/kernel/locks.h"
#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/fork_proof_lock.h"
#include "rt/libc/posix/signals.h"
#include "rt/thread/lifecycle.h"
#include "rt/tls/registry.h"

namespace {

using bobbin::thread::Thread;

// The number of the last change that a thread has been asked for, and of the last it has made.
struct Progress {
  std::atomic<unsigned> asked;
  std::atomic<unsigned> made;
};

constinit posix::ForkProofLock lock;
constinit const kernel::Call* current_change = nullptr;
constinit std::atomic<unsigned> change_number = 0;
constinit thread_local Progress progress = {};

// An initial-exec variable is at the same distance from every thread's pointer.
Progress& progress_of(Thread& thread) {
  const std::ptrdiff_t offset = reinterpret_cast<std::byte*>(&progress) - Thread::current().tp();
  return *reinterpret_cast<Progress*>(thread.tp() + offset);
}

void on_signal(int /*number*/) {
  const unsigned number = progress.asked;
  if (progress.made == number) return;  // Somebody else sent it.
  if (!kernel::perform(*current_change).ok()) {
    kernel::fatal("a thread could not follow a change of user or group");
  }
  progress.made = number;
}

// Signals the threads that have not been asked yet. Returns whether all have made the change.
bool ask_all(long pid) {
  const kernel::Locked guard(kernel::locks.tls);
  bool all_made = true;
  for (bobbin::tls::Area& area : bobbin::tls::registry.areas) {
    auto& thread = static_cast<Thread&>(area);
    const std::uint32_t id = thread.id;
    if (thread.in_use == 0 || id == 0) continue;
    Progress& other = progress_of(thread);
    if (other.made == change_number) continue;
    const bool is_new = other.asked.exchange(change_number) != change_number;
    const int error =
        kernel::call(__NR_tgkill, pid, id, is_new ? posix::kCredentialsSignal : 0).error();
    if (error != 0) other.asked = other.made.load();  // Too many signals are queued: try again.
    // After vfork the list still shows the parent's threads, which are not ours.
    if (error != ESRCH) all_made = false;
  }
  return all_made;
}

int change_everywhere(const kernel::Call& change) {
  if (bobbin::thread::living == 1) return kernel::report(kernel::perform(change));
  const kernel::Locked guard(lock);
  const kernel::Locked no_new_threads(kernel::locks.thread_cache);
  if (kernel::report(kernel::perform(change)) < 0) return -1;
  kernel::SignalAction action = posix::action_for(on_signal);
  action.flags = SA_RESTART | SA_ONSTACK;
  kernel::set_action(posix::kCredentialsSignal, &action);
  current_change = &change;
  progress.made = progress.asked = ++change_number;
  // A thread may start another just before it is interrupted, behind the back of one pass.
  const long pid = kernel::call(__NR_getpid).value();
  for (int clean_passes = 0; clean_passes < 2;) {
    clean_passes = ask_all(pid) ? clean_passes + 1 : 0;
    if (clean_passes == 0) kernel::call(__NR_sched_yield);
  }
  return 0;
}

int change(long number, auto... arguments) {
  return change_everywhere(kernel::Call(number, arguments...));
}

constexpr auto kKeep = static_cast<id_t>(-1);

}  // namespace

BOBBIN_EXPORT int setuid(uid_t user) noexcept { return change(BOBBIN_ID_CALL(setuid), user); }

BOBBIN_EXPORT int setgid(gid_t group) noexcept { return change(BOBBIN_ID_CALL(setgid), group); }

BOBBIN_EXPORT int seteuid(uid_t user) noexcept {
  return user == kKeep ? kernel::fail(EINVAL) : setresuid(kKeep, user, kKeep);
}

BOBBIN_EXPORT int setegid(gid_t group) noexcept {
  return group == kKeep ? kernel::fail(EINVAL) : setresgid(kKeep, group, kKeep);
}

BOBBIN_EXPORT int setreuid(uid_t real, uid_t effective) noexcept {
  return change(BOBBIN_ID_CALL(setreuid), real, effective);
}

BOBBIN_EXPORT int setregid(gid_t real, gid_t effective) noexcept {
  return change(BOBBIN_ID_CALL(setregid), real, effective);
}

BOBBIN_EXPORT int setresuid(uid_t real, uid_t effective, uid_t saved) noexcept {
  return change(BOBBIN_ID_CALL(setresuid), real, effective, saved);
}

BOBBIN_EXPORT int setresgid(gid_t real, gid_t effective, gid_t saved) noexcept {
  return change(BOBBIN_ID_CALL(setresgid), real, effective, saved);
}

BOBBIN_EXPORT int setgroups(size_t count, const gid_t* groups) noexcept {
  return change(BOBBIN_ID_CALL(setgroups), count, groups);
}
