// Prints a digest of many results of each libm function, for libm_test.cpp to compare.
#define _GNU_SOURCE
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { kSamples = 4000 };

static uint64_t mix(uint64_t digest, double value) {
  uint64_t bits = 0;
  memcpy(&bits, &value, sizeof bits);
  return (digest ^ bits) * 0x100000001b3;
}

// What a result has beyond a double's digits goes in as a second number.
#define DIGEST(type, call)                                      \
  {                                                             \
    uint64_t digest = 0;                                        \
    for (int i = 1; i <= kSamples; ++i) {                       \
      const type x = (type)i / 257;                             \
      const type result = call;                                 \
      const double high = (double)result;                       \
      digest = mix(mix(digest, high), (double)(result - high)); \
    }                                                           \
    printf("%s %016llx\n", #call, (unsigned long long)digest);  \
  }

#define DIGEST_ALL(type, suffix)    \
  DIGEST(type, exp##suffix(x))      \
  DIGEST(type, exp2##suffix(x))     \
  DIGEST(type, log##suffix(x))      \
  DIGEST(type, log2##suffix(x))     \
  DIGEST(type, pow##suffix(x, x))   \
  DIGEST(type, sin##suffix(x))      \
  DIGEST(type, cos##suffix(x))      \
  DIGEST(type, tan##suffix(x))      \
  DIGEST(type, atan2##suffix(x, 3)) \
  DIGEST(type, cbrt##suffix(x))     \
  DIGEST(type, fma##suffix(x, x, x))

int main(void) {
  DIGEST_ALL(float, f)
  DIGEST_ALL(double, )
  DIGEST(long double, powl(x, x))
  DIGEST(long double, cbrtl(x))
#if __HAVE_FLOAT128
  DIGEST(_Float128, cbrtf128(x))
  DIGEST(_Float128, expm1f128(x))
#endif
}
