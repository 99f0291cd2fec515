// A checksum of n numbers after a merge sort that gives each run a new array.
// Evaluated at compile time; pass -DN=<size> -DEXPECT=<checksum>.
#include <stdint.h>

constexpr void merge(const int *left, int lefts, const int *right, int rights, int *out) {
  for (int i = 0, j = 0, k = 0; k < lefts + rights; ++k)
    out[k] = j == rights || (i < lefts && left[i] <= right[j]) ? left[i++] : right[j++];
}

constexpr int *sorted(const int *items, int count) {
  int *result = new int[count]();
  if (count == 1) {
    result[0] = items[0];
    return result;
  }
  int half = count / 2, *left = sorted(items, half), *right = sorted(items + half, count - half);
  merge(left, half, right, count - half, result);
  delete[] left;
  delete[] right;
  return result;
}

constexpr int64_t run() {
  int items[N] = {};
  uint32_t random = 1;
  for (int i = 0; i < N; ++i) items[i] = (random = random * 1664525 + 1013904223) >> 8;
  int *result = sorted(items, N);
  uint64_t sum = 0;
  for (int i = 0; i < N; ++i) sum = sum * 31 + result[i];
  delete[] result;
  return sum;
}

static_assert(run() == EXPECT);
