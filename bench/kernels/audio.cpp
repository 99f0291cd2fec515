// Fletcher's checksum of n samples of noise that are filtered, clipped and cut to bytes.
// Evaluated at compile time; pass -DN=<size> -DEXPECT=<checksum>.
#include <stdint.h>

constexpr int64_t run() {
  uint16_t noise = 1;
  int16_t level = 0;
  uint8_t a = 0, b = 0;
  for (int64_t i = 0; i < N; ++i) {
    noise = noise * 25173 + 13849;
    int scaled = (int16_t(noise) * 5 + level * 13) >> 4;
    level = scaled < -32768 ? -32768 : scaled > 32767 ? 32767 : scaled;
    a = (a + uint8_t(level >> 8)) % 255;
    b = (b + a) % 255;
  }
  return b << 8 | a;
}

static_assert(run() == EXPECT);
