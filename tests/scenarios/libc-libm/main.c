// libm is the system's own, and asks the C library what the CPU can do. A wrong answer crashes
// nothing: libm picks other code, and a few results in a thousand change in their last bit. On
// i386 it would also forget that the CPU has a second floating-point unit.
//
// axes: link
#include <errno.h>
#include <fenv.h>
#include <math.h>

#include "../support.h"

static double opaque(double value) {
  volatile double copy = value;
  return copy;
}

#if defined(__x86_64__)
// Each of these results is different if computed without fused multiply-add.
static bool suits_this_cpu(void) {
  const int fused_results = (exp(opaque(928 / 256.0)) == 0x1.2c32a20e4f855p+5) +
                            (log(opaque(5957 / 256.0)) == 0x1.92d5a453134fbp+1) +
                            (sin(opaque(836 / 256.0)) == -0x1.fabc216c36a14p-4) +
                            (pow(opaque(1018 / 256.0), 1.5) == 0x1.fb81b06c3cedbp+2);
  const bool can_fuse = __builtin_cpu_supports("fma4") ||
                        (__builtin_cpu_supports("fma") && __builtin_cpu_supports("avx2"));
  return fused_results == (can_fuse ? 4 : 0);
}
#elif defined(__i386__)
// fesetround sets the SSE unit's mode only if it has been told that there is one.
__attribute__((target("sse"))) static bool suits_this_cpu(void) {
  enum { kRoundingBits = 0x6000 };
  fesetround(FE_TOWARDZERO);
  const bool followed = (__builtin_ia32_stmxcsr() & kRoundingBits) == kRoundingBits;
  fesetround(FE_TONEAREST);
  return followed;
}
#else
// On the other targets, the choice of code leaves no trace in the results.
static bool suits_this_cpu(void) { return exp(opaque(1)) == M_E; }
#endif

static void report_errors(void) {
  errno = 0;
  feclearexcept(FE_ALL_EXCEPT);
  show("log(-1) is not a number", isnan(log(opaque(-1))));
  show("it sets this thread's errno", errno == EDOM);
  show("it raises the flag", fetestexcept(FE_INVALID));
}

int main(void) {
  show("libm's code suits this CPU", suits_this_cpu());
  errno = 0;
  in_thread(report_errors);
  show("main's errno is another", errno != EDOM);

  // These call back into the C library.
  printf("%.6f %.6Lf %.1f %d\n", cbrt(opaque(27)), powl(opaque(2), 0.5L), tgamma(opaque(5)),
         isnan(nan("1")) != 0);
}
