// Calls a program's run with a size that the compiler cannot see.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef SIZE
#define SIZE int32_t
#endif

int64_t run(SIZE size);

int main(int argc, char **argv) {
  if (argc != 2) return 2;
  printf("%" PRId64 "\n", run(atoi(argv[1])));
}
