// Numbers survive the trip to text and back, in whichever format this target has for long double.
// Conversions honour the rounding mode and raise no floating-point exception of their own.
// flags: -fno-builtin
#define _GNU_SOURCE
#include <errno.h>
#include <fenv.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

static void integers(void) {
  char* end = NULL;
  const long long hexadecimal = strtoll(" -0x1Fg", &end, 0);
  printf("%lld [%s] %d %lu %ld\n", hexadecimal, end, atoi("12e"), strtoul("zz", NULL, 36),
         wcstol(L"017", NULL, 0));
  errno = 0;
  const int saturates = strtol("-99999999999999999999", NULL, 10) == LONG_MIN;
  printf("saturates: %d %#m, wraps: %d\n", saturates, strtoul("-1", NULL, 10) == ULONG_MAX);
}

static void round_trips(void) {
  const long double edges[] = {0.1L,         -1e300L,  3.14159265358979323846264338327950288L,
                               1e-280L,      LDBL_MIN, LDBL_TRUE_MIN,
                               LDBL_EPSILON, DBL_MAX};
  int exact = 0;
  for (size_t i = 0; i < sizeof edges / sizeof *edges; ++i) {
    char text[80];
    snprintf(text, sizeof text, "%.40Lg", edges[i]);
    exact += strtold(text, NULL) == edges[i];
    snprintf(text, sizeof text, "%La", edges[i]);
    exact += strtold(text, NULL) == edges[i];
  }
  printf("long double round trips: %d of 16\n", exact);
  printf("as the compiler reads it: %d\n", strtold("0.3", NULL) == 0.3L);
  printf("%.15Lg %.3Lf %Le %Lg %LG\n", 1.0L / 3, -1234.5625L, 0.0L, (long double)INFINITY,
         strtold("-nan", NULL));
  printf("%a %a %a\n", strtof("0.1", NULL), strtod("4.9e-324", NULL), wcstod(L"0x1.8p1", NULL));
  printf("%.0f %.30f\n", 1e23, 0.1);
  char texts[3][32];
  strfromf(texts[0], sizeof texts[0], "%.2E", 1234.5F);
  strfroml(texts[1], sizeof texts[1], "%g", 0.125L);
  printf("%s %s %s\n", texts[0], texts[1], gcvt(0.1, 30, texts[2]));
}

// Doubles of every magnitude, whose digits must not depend on the width of the machine's words.
static void seeded_doubles(void) {
  uint64_t bits = 1;
  uint32_t digest = 0;
  int wrong = 0;
  for (int i = 0; i < 2000; ++i) {
    bits = bits * 6364136223846793005U + 1442695040888963407U;
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    if (!isfinite(value)) continue;
    char text[1024];
    snprintf(text, sizeof text, "%.*e %.*f", 16 + i % 60, value, i % 400, value);
    wrong += strtod(text, NULL) != value;
    for (const char* c = text; *c != '\0'; ++c) digest = digest * 31 + *c;
  }
  printf("seeded doubles: %d wrong, digest %08x\n", wrong, digest);
}

static void rounding_modes(void) {
  const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST};
  for (int i = 0; i < 4; ++i) {
    fesetround(modes[i]);
    printf("%.1f %.1f %.0e %a %a %g\n", 0.25, -0.75, 15.0, strtod("0.1", NULL),
           strtod("-0.1", NULL), strtod("1e999", NULL));
  }
  feclearexcept(FE_ALL_EXCEPT);
  printf("%.2f", 0.1);
  printf(" raised: %d\n", fetestexcept(FE_ALL_EXCEPT));
}

int main(void) {
  integers();
  round_trips();
  seeded_doubles();
  rounding_modes();
  const double payload = nan("0x123");
  uint64_t bits = 0;
  memcpy(&bits, &payload, sizeof bits);
  printf("libm's nan: %llx %d\n", (unsigned long long)bits, isnan(nanl("5")) != 0);
}
