// Calls a program's run with a size that the compiler cannot see.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int64_t run(int32_t size);

int main(int argc, char **argv) {
  if (argc != 2) return 2;
  printf("%" PRId64 "\n", run(atoi(argv[1])));
}
