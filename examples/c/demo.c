// assay build shapes.mlir --entry= --header shapes.h -o demo -- demo.c
#include <complex.h>
#include <stdio.h>

#include "shapes.h"

int main(void) {
  Placed all[] = {
      {.shape = {.tag = Shape_Rectangle, .Rectangle = {2, 3}}, .layer = 5},
      {.shape = {.tag = Shape_Circle, .Circle = {1}}, .layer = -1},
  };
  sort(all, 2);
  describe(all[0]);
  describe(all[1]);

  Point turned = turn((Point){3, 4}, I);
  printf("%g %g\n", turned.x, turned.y);
}
