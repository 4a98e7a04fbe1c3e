// The environment, the ways to start another program, and facts about the system.
//
// axes: link
#define _GNU_SOURCE
#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>

#include "../checks.h"

static int status_of(pid_t child) {
  int status = 0;
  return waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static void environment(void) {
  static char own[] = "OWN=1";
  CHECK(setenv("A", "1", 0) == 0 && setenv("A", "2", 0) == 0 && same(getenv("A"), "1"));
  const char* first = getenv("A");
  CHECK(setenv("A", "x=y", 1) == 0 && same(secure_getenv("A"), "x=y") && same(first, "1"));
  CHECK(setenv("A", "1", 1) == 0 && getenv("A") == first);  // Equal strings are made once.
  CHECK(putenv(own) == 0 && getenv("OWN") == own + 4 && !getenv("OW") && !getenv(""));
  CHECK(unsetenv("A") == 0 && !getenv("A") && unsetenv("A") == 0);
  FAILS(setenv("A=", "1", 1), EINVAL);
  FAILS(unsetenv(""), EINVAL);
  for (char name[] = "Va"; name[1] <= 'z'; ++name[1]) CHECK(setenv(name, name + 1, 1) == 0);
  CHECK(same(getenv("Va"), "a") && same(getenv("Vz"), "z"));
  CHECK(clearenv() == 0 && !getenv("OWN") && setenv("PATH", "/absent::/bin", 1) == 0);
  CHECK(same(environ[0], "PATH=/absent::/bin") && environ[1] == NULL);
  passed("environment");
}

static void by_list(void) { execlp("sh", "sh", "-c", "exit $0", "3", NULL); }

static void with_environment(void) {
  execle("/bin/sh", "sh", "-c", "exit $N", NULL, (char*[]){"N=4", NULL});
}

static void as_script(void) { execvp("script", (char*[]){"script", "5", NULL}); }

static void by_descriptor(void) {
  fexecve(open("/bin/sh", O_RDONLY), (char*[]){"sh", "-c", "exit 6", NULL}, environ);
}

static int return_argument(void* argument) { return *(int*)argument; }

static void executing(void) {
  const int script = creat("script", 0755);
  CHECK(write(script, "exit $1\n", 8) == 8 && close(script) == 0);
  CHECK(in_child(by_list) == 3 && in_child(with_environment) == 4);
  CHECK(in_child(as_script) == 5 && in_child(by_descriptor) == 6);
  FAILS(execlp("absent", "absent", NULL), ENOENT);
  FAILS(execl("script", "script", NULL), ENOEXEC);

  // The kernel counts resident pages in batches, so a tiny static program may show none.
  static volatile char ballast[4 << 20];
  for (size_t at = 0; at < sizeof ballast; at += 4096) ballast[at] = 1;
  const pid_t child = vfork();
  if (child == 0) _exit(7);
  siginfo_t info;
  struct rusage usage;
  CHECK(waitid(P_PID, (id_t)child, &info, WEXITED | WNOWAIT) == 0 && info.si_status == 7);
  CHECK(wait4(child, NULL, 0, &usage) == child && usage.ru_maxrss > 0);
  FAILS(wait(NULL), ECHILD);

  static char stack[1 << 16];
  int eight = 8;
  CHECK(status_of(clone(return_argument, stack + sizeof stack, SIGCHLD, &eight)) == 8);
  CHECK(system(NULL) != 0 && system("exit 9") == W_EXITCODE(9, 0));
  CHECK(system("kill -INT $PPID; kill -TERM $$") == SIGTERM && signal(SIGINT, SIG_DFL) == SIG_DFL);
  passed("executing");
}

static void spawning(void) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int fd = 3; fd < 9; ++fd) posix_spawn_file_actions_addopen(&actions, fd, ".", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 9, "output", O_WRONLY | O_CREAT, 0644);
  posix_spawn_file_actions_adddup2(&actions, 9, STDOUT_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&actions, 3);
  posix_spawn_file_actions_addchdir_np(&actions, "/");
  CHECK(posix_spawn_file_actions_addclose(&actions, -1) == EBADF);

  posix_spawnattr_t attributes;
  sigset_t signals;
  sigfillset(&signals);
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSID);
  signal(SIGUSR1, SIG_IGN);

  char* arguments[] = {"sh", "-c", "pwd; kill -USR1 $$", NULL};
  char text[8] = "";
  pid_t child = 0;
  siginfo_t info;
  CHECK(posix_spawnp(&child, "sh", &actions, &attributes, arguments, environ) == 0);
  CHECK(waitid(P_PID, (id_t)child, &info, WEXITED | WNOWAIT) == 0 && getsid(child) == child);
  CHECK(info.si_code == CLD_KILLED && info.si_status == SIGUSR1 && wait(NULL) == child);
  CHECK(read(open("output", O_RDONLY), text, 7) == 2 && same(text, "/\n"));
  CHECK(posix_spawn(&child, "/bin/sh", &actions, NULL, arguments, environ) == 0);
  CHECK(status_of(child) == 0 && posix_spawn_file_actions_destroy(&actions) == 0);
  passed("spawning");
}

static void the_system(void) {
  struct utsname names;
  struct sysinfo facts;
  char text[HOST_NAME_MAX + 1];
  CHECK(uname(&names) == 0 && same(names.sysname, "Linux"));
  CHECK(gethostname(text, sizeof text) == 0 && same(text, names.nodename));
  CHECK(sysinfo(&facts) == 0 && facts.procs > 0 && sysconf(_SC_PHYS_PAGES) > 0);
  CHECK(sysconf(_SC_PAGESIZE) == (long)getauxval(AT_PAGESZ) && sysconf(_SC_CLK_TCK) == 100);
  CHECK(PTHREAD_STACK_MIN >= 16384 && SIGSTKSZ >= MINSIGSTKSZ && sysconf(_SC_THREADS) == 200809);
  FAILS(sysconf(-5), EINVAL);
  CHECK(confstr(_CS_PATH, text, 5) == 14 && same(text, "/bin"));
  CHECK(syscall(SYS_getpid) == getpid());
  FAILS(syscall(SYS_close, -1), EBADF);

  cpu_set_t allowed;
  CHECK(sched_getaffinity(0, sizeof allowed, &allowed) == 0 && CPU_ISSET(sched_getcpu(), &allowed));
  CHECK(CPU_COUNT(&allowed) <= get_nprocs() && get_nprocs() <= get_nprocs_conf());
  const int niceness = getpriority(PRIO_PROCESS, 0);
  CHECK(nice(0) == niceness && sched_getscheduler(0) >= 0);

  uint64_t words[2] = {0, 0};
  CHECK(getentropy(words, 8) == 0 && getrandom(words + 1, 8, 0) == 8 && words[0] != words[1]);
  for (int i = 0; i < 20; ++i) CHECK(arc4random_uniform(3) < 3);

  const size_t page = (size_t)getpagesize();
  char* memory = mmap(NULL, page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  *memory = 'x';
  memory = mremap(memory, page, 64 * page, MREMAP_MAYMOVE);
  CHECK(posix_madvise(memory, page, POSIX_MADV_DONTNEED) == 0 && *memory == 'x');
  CHECK(madvise(memory, page, MADV_DONTNEED) == 0 && mprotect(memory, page, PROT_READ) == 0);
  char* end = sbrk(64);
  CHECK(sbrk(0) == end + 64 && brk(end) == 0 && sbrk(0) == end);
  passed("the system");
}

int main(void) {
  signal(SIGINT, SIG_DFL);
  environment();
  executing();
  spawning();
  the_system();
}
