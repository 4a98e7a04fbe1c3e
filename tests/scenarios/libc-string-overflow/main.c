// With _FORTIFY_SOURCE, a string that just fits is copied, and one more character ends the program.
// flags: -D_FORTIFY_SOURCE=2
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wchar.h>

static const char* volatile digits = "0123456789";
static const wchar_t* volatile wide_digits = L"0123456789";
char narrow[8] = "ab";
wchar_t wide[8] = L"ab";

// Each fills its buffer exactly if `extra` is 0.
static void fill(int way, int extra) {
  if (way == 0) memcpy(narrow, digits, 8 + extra);
  if (way == 1) memset(narrow, 0, 8 + extra);
  if (way == 2) strcpy(narrow, digits + 3 - extra);
  if (way == 3) strcat(narrow, digits + 5 - extra);
  if (way == 4) strncat(narrow, digits, 5 + extra);
  if (way == 5) strncpy(narrow, digits, 8 + extra);
  if (way == 6) wcscpy(wide, wide_digits + 3 - extra);
  if (way == 7) wmemset(wide, 0, 8 + extra);
  if (way == 8) mbstowcs(wide, digits, 8 + extra);
}

static void leave(int signal) { _exit(signal); }

int main(void) {
  signal(SIGABRT, leave);
  close(STDERR_FILENO);
  for (int extra = 0; extra < 2; ++extra) {
    for (int way = 0; way < 9; ++way) {
      if (fork() == 0) {
        fill(way, extra);
        _exit(0);
      }
      int status;
      wait(&status);
      printf("%s%s",
             status == 0                      ? "fits"
             : WEXITSTATUS(status) == SIGABRT ? "aborts"
                                              : "?",
             way < 8 ? " " : "\n");
    }
  }
}
