// A checksum of a 16 x 8 grid after n rounds that each mix one row into another.
// Evaluated at compile time; pass -DN=<size> -DEXPECT=<checksum>.
#include <stdint.h>

constexpr uint32_t weigh(const uint32_t *row) {
  uint32_t hash = 1;
  for (int i = 0; i < 8; ++i) hash = hash * 33 ^ row[i];
  return hash;
}

constexpr void stir(uint32_t *row, uint32_t carry) {
  for (int i = 0; i < 8; ++i) carry = (row[i] += carry) >> 3;
}

constexpr int64_t run() {
  uint32_t grid[16][8] = {};
  int64_t sum = 0;
  for (int64_t t = 0; t < N; ++t) {
    uint32_t weight = weigh(grid[t % 16]);
    stir(grid[weight >> 28], weight);
    sum += weight;
  }
  return sum;
}

static_assert(run() == EXPECT);
