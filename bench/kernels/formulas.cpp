// The sum of the values of n expression trees, each of which is built, evaluated twice and freed.
// Evaluated at compile time; pass -DN=<size> -DEXPECT=<checksum>.
#include <stdint.h>

struct Expr {
  enum { Number, Variable, Sum, Product } kind;
  uint64_t number;
  Expr *left, *right;
};

constexpr Expr *grow(int depth, uint64_t seed) {
  bool first_kind = (seed & 4) == 0;
  if (depth == 0) return new Expr{first_kind ? Expr::Number : Expr::Variable, seed, nullptr, nullptr};
  return new Expr{first_kind ? Expr::Sum : Expr::Product, 0, grow(depth - 1, seed * 3), grow(depth - 1, seed + depth)};
}

constexpr uint64_t value(const Expr *expr, uint64_t x) {
  switch (expr->kind) {
  case Expr::Number: return expr->number;
  case Expr::Variable: return x;
  case Expr::Sum: return value(expr->left, x) + value(expr->right, x);
  default: return value(expr->left, x) * value(expr->right, x);
  }
}

constexpr void drop(Expr *expr) {
  if (expr->left) drop(expr->left), drop(expr->right);
  delete expr;
}

constexpr int64_t run() {
  uint64_t sum = 0;
  for (int64_t i = 0; i < N; ++i) {
    Expr *tree = grow(8, i);
    sum += value(tree, value(tree, 1));
    drop(tree);
  }
  return sum;
}

static_assert(run() == EXPECT);
