// The heat in a rod of 66 cells after n steps, with a source that moves along it.
// Evaluated at compile time; pass -DN=<size> -DEXPECT=<checksum>.
#include <stdint.h>

constexpr int64_t run() {
  uint32_t rods[2][66] = {};
  int64_t sum = 0;
  for (int64_t t = 0; t < N; ++t) {
    uint32_t *rod = rods[t % 2], *next = rods[1 - t % 2];
    sum += rod[t % 64 + 1];
    rod[t % 64 + 1] += 100000;
    for (int i = 1; i <= 64; ++i) next[i] = (rod[i - 1] + rod[i + 1] + rod[i] * 2) >> 2;
  }
  return sum;
}

static_assert(run() == EXPECT);
