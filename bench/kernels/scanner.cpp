// The words and the values of the numbers in n characters of made-up text.
// Evaluated at compile time; pass -DN=<size> -DEXPECT=<checksum>.
#include <stdint.h>

constexpr int64_t run() {
  uint64_t random = 1, total = 0, number = 0;
  int state = 0;
  for (int64_t i = 0; i < N; ++i) {
    random = random * 6364136223846793005 + 1;
    uint64_t c = random >> 59;
    switch (state) {
    case 1:
      if (c >= 26) total += 1, state = 0;
      break;
    case 2:
      if (c < 10) number = number * 10 + c;
      else total += number, state = 0;
      break;
    default:
      if (c < 10) number = c, state = 2;
      else if (c < 26) state = 1;
    }
  }
  return total;
}

static_assert(run() == EXPECT);
