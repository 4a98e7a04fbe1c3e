// frexp, ldexp and modf live in the C library, not in libm, and serve every floating type. Each
// line counts the rules that hold for one, whatever its format on this target.
// The link is static because libm.so has copies of these functions, which would be used instead.
// flags: -fno-builtin
// link: static
// axes: link
// glibc: on ppc64le, modfl can give a long double a whole part that is not whole.
#define _GNU_SOURCE
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>

#define CHECK(condition) ((condition) ? (void)++passed : (void)printf("fails: %s\n", #condition))

#define CHECK_TYPE(T, f, LIMIT)                                                                \
  {                                                                                            \
    int passed = 0, power;                                                                     \
    T whole;                                                                                   \
    const T tiny = LIMIT##_TRUE_MIN;                                                           \
    const int least = LIMIT##_MIN_EXP - LIMIT##_MANT_DIG;                                      \
    const T large = ldexp##f(1, LIMIT##_MANT_DIG - 2);                                         \
    CHECK(frexp##f(-48, &power) == -0.75 && power == 6);                                       \
    CHECK(frexp##f(3 * tiny, &power) == 0.75 && power == least + 2);                           \
    CHECK(frexp##f(2 * large - 1, &power) < 1 && power == LIMIT##_MANT_DIG - 1);               \
    CHECK(signbit(frexp##f(-0.0, &power)) && power == 0);                                      \
    CHECK(ldexp##f(1, least) == tiny && ldexp##f(tiny, -least) == 1);                          \
    CHECK(scalbn##f(3, least - 1) == 2 * tiny && scalbn##f(5, least - 1) == 2 * tiny);         \
    CHECK(ldexp##f(ldexp##f(tiny, LIMIT##_MAX_EXP - 1 - least), 1 - LIMIT##_MAX_EXP) == 1);    \
    CHECK((errno = 0, isinf(ldexp##f(tiny, 0x7fffffff))) && errno == ERANGE);                  \
    CHECK((errno = 0, ldexp##f(large, -0x7fffffff) == 0) && errno == ERANGE);                  \
    CHECK(modf##f(-2.25, &whole) == -0.25 && whole == -2);                                     \
    CHECK(modf##f(large - 0.5, &whole) == 0.5 && whole == large - 1);                          \
    CHECK(signbit(modf##f(-INFINITY, &whole)) && isinf(whole) && isnan(modf##f(NAN, &whole))); \
    CHECK(copysign##f(3, -0.0) == -3 && copysign##f(-3, 1) == 3);                              \
    printf(#T ": %d\n", passed);                                                               \
  }

int main(void) {
  CHECK_TYPE(float, f, FLT);
  CHECK_TYPE(double, , DBL);
  CHECK_TYPE(long double, l, LDBL);
  printf("%d %d %d %d\n", (isinf)(-INFINITY), !(isnanl)(NAN), !finitef(1), !finite(INFINITY));
}
