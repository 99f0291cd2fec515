// A point of the Lorenz attractor after n steps of the midpoint method.
// Evaluated at compile time; pass -DN=<size> -DEXPECT=<checksum>.
#include <stdint.h>

struct Point {
  double x, y, z;
};

constexpr Point slope(double x, double y, double z) { return {10.0 * (y - x), x * (28.0 - z) - y, x * y - 2.625 * z}; }

constexpr int64_t run() {
  const double h = 0.00390625, half = 0.001953125;
  double x = 1, y = 1, z = 1;
  int64_t sum = 0;
  for (int64_t i = 0; i < N; ++i) {
    Point a = slope(x, y, z), b = slope(x + half * a.x, y + half * a.y, z + half * a.z);
    x += h * b.x, y += h * b.y, z += h * b.z;
    if (x > y) sum += int64_t(z * 1000.0);
  }
  return sum;
}

static_assert(run() == EXPECT);
