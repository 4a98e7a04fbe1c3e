// scanf stops at the first thing that does not match, and leaves that character to be read again.
// flags: -Wno-format
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

// Scans `input` as a stream, to show what is left of it, and as a string, which must agree.
#define SCAN(input, format, Type, shown)                                             \
  do {                                                                               \
    __typeof__(Type) value = 0, again = 0;                                           \
    char rest[32] = "";                                                              \
    FILE* file = fmemopen(input, strlen(input), "r");                                \
    const int count = fscanf(file, format, &value);                                  \
    rest[fread(rest, 1, sizeof rest - 1, file)] = '\0';                              \
    fclose(file);                                                                    \
    const int agrees = sscanf(input, format, &again) == count && again == value;     \
    printf("%-7s on [%s]: %d " shown " [%s]%s\n", format, input, count, value, rest, \
           agrees ? "" : " but sscanf differs");                                     \
  } while (0)

static void numbers(void) {
  SCAN(" -12x", "%d", int, "%d");
  SCAN("12345", "%3d", int, "%d");
  SCAN("-x", "%d", int, "%d");
  SCAN("  ", "%d", int, "%d");
  SCAN("0x1fz", "%i", int, "%d");
  SCAN("0x1f", "%1x", int, "%d");
  SCAN("0178", "%i", int, "%d");
  SCAN("300", "%hhu", unsigned char, "%d");
  SCAN("99999999999999999999", "%lld", long long, "%lld");
  SCAN("a=1", "b=%d", int, "%d");
  SCAN("1 % 2", "%*d%%%d", int, "%d");
  SCAN("0x10 ", "%p", void*, "%p");
  SCAN("(nil)", "%p", void*, "%p");
  SCAN("1.5e3kg", "%f", float, "%g");
  SCAN("100ergs", "%lf", double, "%g");
  SCAN("-.5.5", "%Lg", long double, "%Lg");
  SCAN("0x1.8p1f", "%la", double, "%g");
  SCAN("3.14159", "%4lf", double, "%g");
  SCAN("-Infinity!", "%lf", double, "%g");
  SCAN("info", "%lf", double, "%g");
  SCAN(".x", "%lf", double, "%g");
  SCAN(" x", "%c", char, "[%c]");
}

static void text(void) {
  char word[8] = "", set[8] = "", others[8] = "";
  int used = 0;
  int count = sscanf("  long-word]a-c,d", "%4s%*[-a-z]%[]a-]%[^,]%n", word, set, others, &used);
  printf("%d [%s] [%s] [%s] %d\n", count, word, set, others, used);

  char* allocated = NULL;
  wchar_t wide[8] = L"";
  count = sscanf("heap wide", "%2$ms %1$ls", wide, &allocated);
  printf("%d %s %ls\n", count, allocated, wide);
  free(allocated);

  double value = 0;
  count = swscanf(L"2.5 narrow w", L"%lf %s %l[a-z]", &value, word, wide);
  printf("%d %g %s %ls\n", count, value, word, wide);

  char digits[512];
  snprintf(digits, sizeof digits, "%.400f", 1e-300);
  count = sscanf(digits, "%lf%n", &value, &used);
  printf("%d %g %d\n", count, value, used);
}

int main(void) {
  numbers();
  text();
}
