// The program of examples/data/binary_trees.mlir, as it would be written in C.
#include <stdint.h>
#include <stdlib.h>

struct node {
  struct node *left, *right;
};

static struct node *grow(int32_t depth) {
  struct node *left = NULL, *right = NULL;
  if (depth != 0) {
    left = grow(depth - 1);
    right = grow(depth - 1);
  }
  struct node *tree = malloc(sizeof *tree);
  if (!tree) abort();
  tree->left = left;
  tree->right = right;
  return tree;
}

static int64_t count(const struct node *tree) {
  return tree ? count(tree->left) + count(tree->right) + 1 : 0;
}

static void drop(struct node *tree) {
  if (!tree) return;
  drop(tree->left);
  drop(tree->right);
  free(tree);
}

static int64_t count_new(int32_t depth) {
  struct node *tree = grow(depth);
  int64_t nodes = count(tree);
  drop(tree);
  return nodes;
}

int64_t run(int32_t deepest) {
  int64_t total = count_new(deepest + 1);
  struct node *lasting = grow(deepest);
  for (int32_t depth = 4; depth <= deepest; depth += 2)
    for (int32_t i = 0; i < 1 << (deepest - depth + 4); i++) total += count_new(depth);
  total += count(lasting);
  drop(lasting);
  return total;
}
