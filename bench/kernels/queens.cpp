// The ways to place 6 queens on a board of 6 rows and n columns.
// Evaluated at compile time; pass -DN=<size> -DEXPECT=<checksum>.
#include <stdint.h>

constexpr int distance(int a, int b) { return a < b ? b - a : a - b; }

constexpr bool attacks(int row, int column, int other_row, int other_column) {
  return column == other_column || distance(row, other_row) == distance(column, other_column);
}

constexpr bool is_safe(const int *board, int row, int column, int from) {
  return from == row || (!attacks(row, column, from, board[from]) && is_safe(board, row, column, from + 1));
}

constexpr int64_t place(int *board, int row, int columns) {
  if (row == 6) return 1;
  int64_t ways = 0;
  for (int column = 0; column < columns; ++column) {
    if (is_safe(board, row, column, 0)) {
      board[row] = column;
      ways += place(board, row + 1, columns);
    }
  }
  return ways;
}

constexpr int64_t run() {
  int board[6] = {};
  return place(board, 0, N);
}

static_assert(run() == EXPECT);
