// When a stream flushes decides how stdout and stderr interleave, so it is part of the ABI. Here
// both go to the same place, and each line of stderr shows what stdout has sent so far.
#define _GNU_SOURCE
#include <assert.h>
#include <err.h>
#include <errno.h>
#include <error.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

// A pipe has a block size of one page, and tells how much it holds.
static void blocks(void) {
  int ends[2];
  if (pipe(ends) != 0) abort();
  FILE* file = fdopen(ends[1], "w");
  static const char zeros[10000];
  const size_t sizes[] = {4096, 100, 3996, 1, 10000, 2287, 1};
  for (size_t i = 0; i < sizeof sizes / sizeof *sizes; ++i) {
    fwrite(zeros, 1, sizes[i], file);
    int sent = 0;
    ioctl(ends[0], FIONREAD, &sent);
    fprintf(stderr, "%zu more: %d sent\n", sizes[i], sent);
  }
  fclose(file);
}

static void modes(void) {
  printf("fully buffered\n");
  fputs("<1>", stderr);
  setvbuf(stdout, NULL, _IONBF, 0);
  printf("unbuffered");
  fputs("<2>\n", stderr);
  static char buffer[256];
  setvbuf(stdout, buffer, _IOLBF, sizeof buffer);
  printf("line\nprompt: ");
  fputs("<3>", stderr);
  FILE* keyboard = fopen("/dev/null", "r");
  setbuf(keyboard, NULL);
  getc(keyboard);
  fputs("<4>", stderr);
  putchar('\n');
  setvbuf(stdout, NULL, _IOFBF, 0);
}

static void messages(void) {
  program_invocation_name = program_invocation_short_name = "tool";
  errno = ENOENT;
  perror("perror");
  warn("warn %d", 1);
  warnx("warnx");
  printf("error flushes stdout first\n");
  error(0, EPERM, "error %d", 2);
  error_at_line(0, 0, "file", 3, "%u before", error_message_count);
  if (fork() == 0) {
    signal(SIGABRT, _exit);
    __assert_fail("1 == 2", "file.c", 4, "function");
  }
  wait(NULL);
}

// Exit gives unread input back, so that the next process reads on from there.
static void exit_flushes(void) {
  FILE* file = tmpfile();
  fputs("first\nsecond\n", file);
  rewind(file);
  if (fork() == 0) {
    char line[16];
    printf("child read %s", fgets(line, sizeof line, file));
    exit(0);
  }
  wait(NULL);
  printf("and left the file at %d\n", (int)lseek(fileno(file), 0, SEEK_CUR));
  fputs("the newest stream is flushed first\n", fdopen(dup(STDOUT_FILENO), "w"));
}

int main(void) {
  dup2(STDOUT_FILENO, STDERR_FILENO);
  blocks();
  modes();
  messages();
  exit_flushes();
}
