// Every call that takes an off_t or a time_t, for whichever widths the including file has chosen.
#pragma once

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/statvfs.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <sys/uio.h>
#include <time.h>
#include <utime.h>

#include "../checks.h"

// As far out as the type allows: past 4 GiB, and past 2038.
static const off_t kFar = (off_t)(sizeof(off_t) == 8 ? 5LL << 30 : 1 << 30);
static const time_t kLate = (time_t)(sizeof(time_t) == 8 ? 0x90000000LL : 0x70000000);

static void check_offsets(int fd) {
  char text[8] = "";
  struct iovec parts[] = {{text, 2}, {text + 2, 2}};
  CHECK(pwrite(fd, "abcd", 4, kFar) == 4 && lseek(fd, 0, SEEK_END) == kFar + 4);
  CHECK(preadv(fd, parts, 2, kFar) == 4 && same(text, "abcd"));
  CHECK(pwritev(fd, parts, 2, kFar + 4) == 4 && pwritev2(fd, parts, 1, kFar + 8, 0) == 2);
  CHECK(pread(fd, text, 7, kFar + 3) == 7 && same(text, "dabcdab"));
  CHECK(lseek(fd, kFar + 1, SEEK_SET) == kFar + 1 && preadv2(fd, parts, 1, -1, 0) == 2);
  CHECK(same(text, "bcbcdab"));
  FAILS(lseek(fd, -1, SEEK_SET), EINVAL);

  const off_t mapped = (off_t)(sizeof(off_t) == 8 ? 3LL << 30 : 4096);  // QEMU 7.2 ends at 4 GiB.
  CHECK(pwrite(fd, "abcdabcdab", 10, mapped) == 10);
  const char* page = mmap(NULL, 4096, PROT_READ, MAP_SHARED, fd, mapped);
  CHECK(page != MAP_FAILED && same(page, "abcdabcdab") && munmap((void*)page, 4096) == 0);
  FAILS((intptr_t)mmap(NULL, 4096, PROT_READ, MAP_SHARED, fd, 1), EINVAL);

  int ends[2];
  int waiting = 0;
  off_t from = kFar + 2;
  CHECK(pipe(ends) == 0 && sendfile(ends[1], fd, &from, 3) == 3 && from == kFar + 5);
  CHECK(ioctl(ends[0], FIONREAD, &waiting) == 0 && waiting == 3);
  CHECK(posix_fadvise(fd, kFar, 4, POSIX_FADV_WILLNEED) == 0);
  CHECK(posix_fadvise(fd, kFar, 4, 99) == EINVAL && posix_fadvise(ends[0], 0, 4, 0) == ESPIPE);
  CHECK(sync_file_range(fd, kFar, 4096, SYNC_FILE_RANGE_WRITE) == 0);
  CHECK(posix_fallocate(fd, kFar, 100) == 0 && lseek(fd, 0, SEEK_END) == kFar + 100);
  CHECK(ftruncate(fd, kFar + 7) == 0 && lseek(fd, 0, SEEK_END) == kFar + 7);
  close(ends[0]);
  close(ends[1]);
}

static void check_locks(int fd, const char* path) {
  const int other = open(path, O_RDWR);
  struct flock held = {.l_type = F_WRLCK, .l_start = kFar, .l_len = 9};
  struct flock seen = {.l_type = F_RDLCK};
  CHECK(fcntl(fd, F_OFD_SETLK, &held) == 0 && fcntl(other, F_OFD_GETLK, &seen) == 0);
  CHECK(seen.l_type == F_WRLCK && seen.l_start == kFar && seen.l_len == 9);
  seen = (struct flock){.l_type = F_RDLCK};
  CHECK(fcntl(other, F_GETLK, &seen) == 0 && seen.l_start == kFar && seen.l_len == 9);
  FAILS(fcntl(other, F_SETLK, &held), EAGAIN);
  FAILS(lockf(other, F_TEST, 0), EACCES);
  CHECK(lockf(other, F_LOCK, 5) == 0 && lockf(other, F_ULOCK, 5) == 0);
  close(other);
}

static void check_status(int fd, const char* path) {
  struct stat status;
  const struct timespec times[] = {{kLate, 1}, {kLate + 1, 2}};
  CHECK(truncate(path, kFar + 1) == 0 && futimens(fd, times) == 0 && stat(path, &status) == 0);
  CHECK(status.st_size == kFar + 1 && status.st_mode == (S_IFREG | 0600) && status.st_nlink == 1);
  CHECK(status.st_uid == geteuid() && status.st_atim.tv_nsec == 1 && status.st_mtime == kLate + 1);
  CHECK(utimes(path, (struct timeval[]){{5, 6}, {7, 8}}) == 0 && fstat(fd, &status) == 0);
  CHECK(status.st_atime == 5 && status.st_mtim.tv_nsec == 8000);
  CHECK(utime(path, &(struct utimbuf){3, 4}) == 0 && lstat(path, &status) == 0);
  CHECK(status.st_mtime == 4);
  FAILS(fstat(AT_FDCWD, &status), EBADF);
  FAILS(fstatat(AT_FDCWD, "absent", &status, 0), ENOENT);

  struct statfs linux_facts;
  struct statvfs posix_facts;
  CHECK(statfs("/proc", &linux_facts) == 0 && linux_facts.f_type == 0x9fa0);
  CHECK(statvfs("/proc", &posix_facts) == 0 && posix_facts.f_namemax == 255);
  CHECK(posix_facts.f_bsize == (unsigned long)linux_facts.f_bsize);

  struct rlimit limit;
  CHECK(getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur-- > 3);
  CHECK(setrlimit(RLIMIT_NOFILE, &limit) == 0 && sysconf(_SC_OPEN_MAX) == (long)limit.rlim_cur);
}

static void check_clocks(void) {
  struct timespec before;
  struct timespec after;
  struct timeval now;
  const time_t seconds = time(NULL);
  CHECK(gettimeofday(&now, NULL) == 0 && now.tv_sec >= seconds && now.tv_sec - seconds < 60);
  CHECK(timespec_get(&after, TIME_UTC) == TIME_UTC && after.tv_sec - now.tv_sec < 60);
  CHECK(clock_gettime(CLOCK_MONOTONIC, &before) == 0);
  CHECK(nanosleep(&(struct timespec){0, 2000000}, NULL) == 0);
  CHECK(clock_gettime(CLOCK_MONOTONIC, &after) == 0);
  CHECK((after.tv_sec - before.tv_sec) * 1000000000LL + after.tv_nsec - before.tv_nsec >= 2000000);
  CHECK(clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &before, NULL) == 0);
  CHECK(clock_getres(CLOCK_MONOTONIC, &after) == 0 && after.tv_sec == 0 && after.tv_nsec > 0);
  FAILS(clock_gettime(9999, &after), EINVAL);
  FAILS(nanosleep(&(struct timespec){0, 1000000000}, NULL), EINVAL);

  struct rusage usage;
  CHECK(getrusage(RUSAGE_SELF, &usage) == 0 && usage.ru_maxrss > 0 && usage.ru_utime.tv_sec < 60);
  char name[16];
  CHECK(prctl(PR_SET_NAME, "widths") == 0 && prctl(PR_GET_NAME, name) == 0 && same(name, "widths"));
}

static void check_timers(void) {
  struct itimerval interval = {{50, 7}, {100, 0}};
  CHECK(setitimer(ITIMER_REAL, &interval, NULL) == 0 && getitimer(ITIMER_REAL, &interval) == 0);
  CHECK(interval.it_interval.tv_sec == 50 && interval.it_interval.tv_usec == 7 && alarm(0) > 50);

  sigset_t wanted;
  sigemptyset(&wanted);
  sigaddset(&wanted, SIGUSR1);
  sigprocmask(SIG_BLOCK, &wanted, NULL);
  FAILS(sigtimedwait(&wanted, NULL, &(struct timespec){0, 1000}), EAGAIN);
  struct sigevent event = {.sigev_signo = SIGUSR1, .sigev_notify = SIGEV_SIGNAL};
  struct itimerspec setting = {{40, 3}, {0, 1000}};
  timer_t timer;
  siginfo_t info;
  CHECK(timer_create(CLOCK_MONOTONIC, &event, &timer) == 0);
  CHECK(timer_settime(timer, 0, &setting, NULL) == 0);
  CHECK(sigtimedwait(&wanted, &info, &(struct timespec){9, 0}) == SIGUSR1);
  CHECK(info.si_code == SI_TIMER && timer_gettime(timer, &setting) == 0);
  CHECK(setting.it_interval.tv_sec == 40 && setting.it_value.tv_sec > 1 &&
        timer_delete(timer) == 0);

  const int fd = timerfd_create(CLOCK_MONOTONIC, 0);
  fd_set readable;
  FD_ZERO(&readable);
  FD_SET(fd, &readable);
  struct pollfd request = {fd, POLLIN, 0};
  CHECK(ppoll(&request, 1, &(struct timespec){0, 1000}, NULL) == 0);
  CHECK(timerfd_settime(fd, 0, &(struct itimerspec){{30, 0}, {0, 1000}}, NULL) == 0);
  struct timeval timeout = {20, 2000000};
  CHECK(select(fd + 1, &readable, NULL, NULL, &timeout) == 1 && timeout.tv_sec > 2);
  CHECK(timeout.tv_usec < 1000000 && FD_ISSET(fd, &readable));
  CHECK(pselect(fd + 1, &readable, NULL, NULL, &(struct timespec){9, 0}, &wanted) == 1);
  CHECK(timerfd_gettime(fd, &setting) == 0 && setting.it_interval.tv_sec == 30);
  close(fd);
}

static void check_everything(const char* widths) {
  char path[] = "sparseXXXXXX";
  const int fd = mkstemp(path);
  check_offsets(fd);
  check_locks(fd, path);
  check_status(fd, path);
  CHECK(close(fd) == 0 && unlink(path) == 0);
  check_clocks();
  check_timers();
  passed(widths);
}
