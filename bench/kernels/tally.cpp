// How often each of n numbers had come before it, in all, among 1,024 that are possible.
// Evaluated at compile time; pass -DN=<size> -DEXPECT=<checksum>.
#include <stdint.h>

// The standard maps are not constexpr, so this is a table of a fixed size.
struct Entry {
  uint64_t key, count;
};

constexpr uint64_t &entry(Entry *table, uint64_t key) {
  uint64_t at = key * 0x9E3779B97F4A7C15 >> 53;
  while (table[at].count != 0 && table[at].key != key) at = (at + 1) % 2048;
  table[at].key = key;
  return table[at].count;
}

constexpr int64_t run() {
  uint64_t keys[N] = {}, random = 1, sum = 0;
  for (int64_t i = 0; i < N; ++i) keys[i] = ((random = random * 6364136223846793005 + 1) >> 54) * 1000003;
  Entry table[2048] = {};
  for (int64_t i = 0; i < N; ++i) sum += entry(table, keys[i])++;
  return sum;
}

static_assert(run() == EXPECT);
