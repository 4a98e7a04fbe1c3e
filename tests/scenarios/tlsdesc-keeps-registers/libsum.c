// flags: -mtls-dialect=gnu2
// Too big for spare static TLS, so that a lazy runtime takes its slow path.
__thread double weights[1024] = {1, 1, 1, 1, 1, 1, 1, 1};

double weigh(double a, double b, double c, double d, double e, double f, double g, double h) {
  return a * weights[0] + b * weights[1] + c * weights[2] + d * weights[3] + e * weights[4] +
         f * weights[5] + g * weights[6] + h * weights[7];
}
