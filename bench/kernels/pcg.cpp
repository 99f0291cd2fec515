// The sum of n numbers below a bound, from a generator with 128 bits of state.
// Evaluated at compile time; pass -DN=<size> -DEXPECT=<checksum>.
#include <stdint.h>

using u128 = unsigned __int128;

constexpr u128 multiplier = u128(0x2360ED051FC65DA4) << 64 | 0x4385DF649FCCF645;
constexpr u128 increment = u128(0x5851F42D4C957F2D) << 64 | 0x14057B7EF767814F;

constexpr u128 advance(u128 state) { return state * multiplier + increment; }

constexpr int64_t run() {
  u128 state = 42;
  uint64_t sum = 0;
  for (int64_t i = 0; i < N; ++i) {
    state = advance(state);
    sum += uint64_t(u128(uint64_t(state >> 64 ^ state)) * 1000000000039 >> 64);
  }
  return sum;
}

static_assert(run() == EXPECT);
