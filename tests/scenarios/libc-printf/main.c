// The printf family passes arguments of every size correctly, to every kind of destination.
// flags: -fno-builtin -Wno-format
#define _GNU_SOURCE
#include <errno.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

int __sprintf_chk(char*, int, size_t, const char*, ...);
int __snprintf_chk(char*, size_t, int, size_t, const char*, ...);
int __printf_chk(int, const char*, ...);

static void conversions(void) {
  printf("%d %lld %hhd %hu %zu %td %jd\n", -1, -(1LL << 40), 200, 70000, (size_t)7, (ptrdiff_t)-8,
         INTMAX_MIN);
  printf("%#x %#llo %#b %+.3d % d %-5u| %08X %llu\n", 255, 1LL << 33, 5, 7, 8, 9, 0xbeef, -1ULL);
  printf("%d %f %d %Lf %d %g %e %a\n", 1, 2.5, 3, 4.25L, 5, 1e-5, 6.02214076e23, 0.1);
  printf("%5$s %4$*1$.*2$Lf %3$lld %6$g\n", 9, 2, 1LL << 35, 3.125L, "by position", 0.5);
  printf("[%5s|%-5.2s|%c|%ls|%lc|%p|%p]\n", "abc", "abc", 'x', L"wide", L'w', NULL, (void*)0x10);
  errno = ENOENT;
  printf("%m, %#m\n");
  errno = 9999;
  printf("%m, %#m\n");

  signed char small[2] = {-1, -1};
  long long large = -1;
  printf("abc%hhn%5d%lln\n", small, 1, &large);
  printf("%%n: %d %d %lld\n", small[0], small[1], large);
  const int invalid = printf("%ls", L"\xd800");
  printf("invalid character: %d %#m\n", invalid);
}

static void destinations(void) {
  char text[8];
  int count = snprintf(text, sizeof text, "%s-%05d", "cut", 42);
  printf("snprintf: %d %s %d\n", count, text, snprintf(NULL, 0, "%1000d", 1));

  char* allocated = NULL;
  count = asprintf(&allocated, "%2000s|%.3000f", "x", 0.5);
  printf("asprintf: %d %zu %.6s\n", count, strlen(allocated), allocated + 1999);
  free(allocated);

  wchar_t wide[24];
  count = swprintf(wide, 24, L"%s %ls %c %4.1f", "narrow", L"wide", 'c', 2.25);
  printf("swprintf: %d %ls", count, wide);
  printf(", too long: %d\n", swprintf(wide, 4, L"%d", 1234));

  __sprintf_chk(text, 1, sizeof text, "%d", 1234567);
  __printf_chk(1, "fortified: %s", text);
  __printf_chk(1, " %d\n", __snprintf_chk(text, 4, 1, sizeof text, "%d", 1234567));

  fflush(stdout);
  dprintf(STDOUT_FILENO, "dprintf: %d\n", 1);
  count = dprintf(-1, "lost");
  printf("closed descriptor: %d %#m\n", count);
  count = fprintf(stdin, "lost");
  printf("input stream: %d %#m\n", count);
}

int main(void) {
  conversions();
  destinations();
}
