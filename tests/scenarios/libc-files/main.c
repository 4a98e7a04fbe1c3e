// Descriptors, names, directories, patterns and terminals, through the fortified entry points.
//
// flags: -D_FORTIFY_SOURCE=2 -D_FILE_OFFSET_BITS=64
#define _GNU_SOURCE
#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <limits.h>
#include <mntent.h>
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

#include "../checks.h"

static volatile size_t eight = 8;  // A size that the compiler cannot check.
static char home[PATH_MAX];

static void touch(const char* path) { CHECK(close(creat(path, 0666)) == 0); }

static void read_too_much(void) {
  char small[4];
  close(STDERR_FILENO);
  CHECK(read(STDIN_FILENO, small, eight) < 0);
}

static void descriptors(void) {
  int ends[2];
  char text[9] = "";
  CHECK(pipe2(ends, O_CLOEXEC) == 0 && fcntl(ends[0], F_GETFD) == FD_CLOEXEC);
  CHECK(dup2(ends[1], 50) == 50 && dup2(50, 50) == 50 && fcntl(50, F_GETFD) == 0);
  FAILS(dup2(51, 51), EBADF);
  struct pollfd request = {ends[0], POLLIN, 0};
  CHECK(poll(&request, eight / 8, 1) == 0 && write(50, "abc", 3) == 3);
  CHECK(poll(&request, 1, -1) == 1 && read(ends[0], text, eight) == 3 && same(text, "abc"));
  CHECK(fcntl(50, F_SETOWN, -getpgrp()) == 0 && fcntl(50, F_GETOWN) == -getpgrp());
  closefrom(50);
  FAILS(close(50), EBADF);

  const int counter = eventfd(2, 0);
  const int set = epoll_create1(0);
  struct epoll_event event = {EPOLLIN, {.u64 = 0x123456789}};
  struct epoll_event ready;
  eventfd_t count = 0;
  CHECK(epoll_ctl(set, EPOLL_CTL_ADD, counter, &event) == 0 && eventfd_write(counter, 3) == 0);
  CHECK(epoll_wait(set, &ready, 1, -1) == 1 && ready.data.u64 == 0x123456789);
  CHECK(eventfd_read(counter, &count) == 0 && count == 5);
  CHECK(write(memfd_create("memory", 0), "x", 1) == 1);
  CHECK(in_child(read_too_much) == 128 + SIGABRT);
  passed("descriptors");
}

static void names(void) {
  struct stat status;
  char text[9] = "";
  umask(022);
  CHECK(mkdir("top", 0777) == 0 && chdir("top") == 0 && getcwd(home, sizeof home) == home);
  CHECK(mkdir("a", 0777) == 0 && mkdir("a/b", 0777) == 0 && mkfifo("fifo", 0600) == 0);
  touch("a/b/one.c");
  touch("a/.hidden");
  CHECK(link("a/b/one.c", "two") == 0 && rename("two", "a/two.c") == 0);
  CHECK(stat("a/two.c", &status) == 0 && status.st_nlink == 2 && (status.st_mode & 0777) == 0644);
  CHECK(symlink("a/b", "down") == 0 && symlink("loop", "loop") == 0);
  CHECK(readlink("down", text, eight) == 3 && same(text, "a/b"));
  CHECK(lchmod("fifo", 0400) == 0 && stat("fifo", &status) == 0);
  CHECK(status.st_mode == (S_IFIFO | 0400) && access("fifo", R_OK) == 0 && remove("fifo") == 0);
  FAILS(lchmod("down", 0400), EOPNOTSUPP);
  FAILS(access("a/two.c", X_OK), EACCES);
  FAILS(rmdir("a"), ENOTEMPTY);
  FAILS_NULL(getcwd(text, 2), ERANGE);
  CHECK(stat("/dev/null", &status) == 0 && status.st_rdev == makedev(1, 3));
  CHECK(major(makedev(0x12345, 0x6789ab)) == 0x12345 && minor(makedev(1, 0x6789ab)) == 0x6789ab);
  CHECK(pathconf(".", _PC_NAME_MAX) == 255);

  char folder[] = "folderXXXXXX";
  char file[] = "fileXXXXXX.c";
  CHECK(mkdtemp(folder) == folder && !same(folder, "folderXXXXXX") && remove(folder) == 0);
  FAILS(mkstemp(file), EINVAL);
  CHECK(fcntl(mkostemps(file, 2, O_CLOEXEC), F_GETFD) == FD_CLOEXEC && unlink(file) == 0);
  CHECK(strncmp(tmpnam(NULL), "/tmp/file", 9) == 0 && access(tmpnam(NULL), F_OK) < 0);
  passed("names");
}

static bool resolves(const char* path, const char* below_home) {
  char real[PATH_MAX];
  return realpath(path, real) && strncmp(real, home, strlen(home)) == 0 &&
         same(real + strlen(home), below_home);
}

static void real_paths(void) {
  CHECK(resolves(".", "") && resolves("a//./b/", "/a/b") && resolves("down/..", "/a"));
  CHECK(symlink(home, "home") == 0 && resolves("home/home/down/one.c", "/a/b/one.c"));
  CHECK(unlink("home") == 0);
  char* root = realpath("/../..", NULL);
  CHECK(same(root, "/"));
  free(root);
  FAILS_NULL(realpath("", NULL), ENOENT);
  FAILS_NULL(realpath("absent/..", NULL), ENOENT);
  FAILS_NULL(realpath("loop", NULL), ELOOP);
  FAILS_NULL(realpath("a/two.c/", NULL), ENOTDIR);
  FAILS_NULL(realpath("a/two.c/..", NULL), ENOTDIR);
  passed("real paths");
}

static void directories(void) {
  enum { kFiles = 1500 };  // More than one batch from the kernel.
  char name[NAME_MAX + 1];
  CHECK(mkdir("many", 0777) == 0);
  touch("many/file0");
  for (int i = 1; i < kFiles; ++i) {
    snprintf(name, sizeof name, "many/file%d", i);
    CHECK(link("many/file0", name) == 0);
  }
  struct dirent** list = NULL;
  CHECK(scandir("many", &list, NULL, versionsort) == kFiles + 2);
  CHECK(same(list[12]->d_name, "file10") && same(list[kFiles + 1]->d_name, "file1499"));

  DIR* stream = fdopendir(open("many", O_RDONLY));
  int removed = 0;
  for (struct dirent* entry; (entry = readdir(stream));) {
    removed += unlinkat(dirfd(stream), entry->d_name, 0) == 0;
  }
  rewinddir(stream);
  CHECK(removed == kFiles && readdir(stream) && readdir(stream) && !readdir(stream));
  CHECK(closedir(stream) == 0 && rmdir("many") == 0);
  FAILS_NULL(opendir("a/two.c"), ENOTDIR);
  passed("directories");
}

static void print_matches(const char* pattern, int flags) {
  glob_t found;
  printf("%s:", pattern);
  if (glob(pattern, flags, NULL, &found) == GLOB_NOMATCH) printf(" no match");
  for (size_t i = 0; i < found.gl_pathc; ++i) printf(" %s", found.gl_pathv[i]);
  printf("\n");
  globfree(&found);
}

static int visits[FTW_SLN + 1];

static int count_visit(const char* path, const struct stat* status, int kind, struct FTW* place) {
  CHECK(access(path + place->base, F_OK) == 0 && S_ISDIR(status->st_mode) == (kind == FTW_D));
  ++visits[kind];
  return 0;
}

static int remove_visited(const char* path, const struct stat* status, int kind,
                          struct FTW* place) {
  (void)status, (void)kind, (void)place;
  return remove(path);
}

static void walks(void) {
  print_matches("*/*.c", 0);
  print_matches("a/*", GLOB_MARK);
  print_matches("*/", 0);
  print_matches("a/.h*", 0);
  print_matches("{down,a/{b,c}}/on\\e.?", GLOB_BRACE);
  print_matches("a/*.h", 0);
  print_matches("a/[x-z]", GLOB_NOCHECK);
  CHECK(unlink("loop") == 0 && nftw(".", count_visit, 4, FTW_CHDIR) == 0);
  CHECK(visits[FTW_D] == 3 && visits[FTW_F] == 3);  // `down` and a/b are one directory.
  CHECK(chdir("..") == 0 && nftw("top/", remove_visited, 4, FTW_DEPTH | FTW_PHYS) == 0);
  FAILS(access("top", F_OK), ENOENT);
  passed("walks");
}

static void terminals(void) {
  int master = -1;
  int slave = -1;
  struct termios settings;
  char text[9] = "";
  CHECK(openpty(&master, &slave, NULL, NULL, NULL) == 0 && isatty(slave));
  CHECK(same(ttyname(slave), ptsname(master)));
  CHECK(tcgetattr(slave, &settings) == 0 && (settings.c_lflag & ICANON) != 0);
  CHECK(settings.c_cc[VINTR] == 3 && settings.c_cc[VEOF] == 4);
  cfmakeraw(&settings);
  settings.c_cc[VKILL] = 'k';
  CHECK(cfsetspeed(&settings, B9600) == 0 && tcsetattr(slave, TCSAFLUSH, &settings) == 0);
  CHECK(tcgetattr(slave, &settings) == 0 && settings.c_cc[VKILL] == 'k');
  CHECK(cfgetospeed(&settings) == B9600 && write(master, "\r", 1) == 1);
  CHECK(read(slave, text, 1) == 1 && same(text, "\r"));
  CHECK(!isatty(open("/dev/null", O_RDONLY)) && errno == ENOTTY);

  fflush(stdout);
  const pid_t child = forkpty(&master, NULL, NULL, NULL);
  if (child == 0) _exit(isatty(STDOUT_FILENO) && tcgetpgrp(STDIN_FILENO) == getpid() ? 0 : 1);
  int status = -1;
  CHECK(waitpid(child, &status, 0) == child && status == 0);
  passed("terminals");
}

static void mounts(void) {
  FILE* table = setmntent("fstab", "w+");
  fputs("# a comment\n\n /dev/a\t/my\\040disk ext4 rw,size=3,noexec 1 2\nnone /b tmpfs", table);
  rewind(table);
  const struct mntent* entry = getmntent(table);
  CHECK(same(entry->mnt_dir, "/my disk") && same(entry->mnt_type, "ext4") &&
        entry->mnt_passno == 2);
  CHECK(same(hasmntopt(entry, "size"), "size=3,noexec") && !hasmntopt(entry, "exec"));
  entry = getmntent(table);
  CHECK(same(entry->mnt_fsname, "none") && same(entry->mnt_opts, "") && entry->mnt_freq == 0);
  CHECK(!getmntent(table) && endmntent(table) == 1);
  passed("mount tables");
}

int main(void) {
  descriptors();
  names();
  real_paths();
  directories();
  walks();
  terminals();
  mounts();
}
