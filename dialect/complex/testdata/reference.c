// Reads lines "SUBJECT OP A B C D". For each it prints what the compiled subject gives for
// A+Bi and C+Di, and then what the C library gives in 113 bits, all in hexadecimal.
#include <stdio.h>
#include <string.h>

#ifdef __x86_64__
typedef __float128 quad;
typedef _Complex __float128 cquad;
#else
typedef long double quad;
typedef _Complex long double cquad;
#endif

quad cabsf128(cquad), cargf128(cquad), expm1f128(quad), log1pf128(quad), sinf128(quad), cosf128(quad);
cquad csqrtf128(cquad), cexpf128(cquad), clogf128(cquad), cpowf128(cquad, cquad);
cquad csinf128(cquad), ccosf128(cquad), ctanf128(cquad), ctanhf128(cquad);
int strfromf128(char *, size_t, const char *, quad);

struct pair { double re, im; } subject(long, double, double, double, double);

static cquad make(quad re, quad im) { return __builtin_complex(re, im); }

static cquad reference(const char *op, quad a, quad b, quad c, quad d) {
#define IS(name) (strcmp(op, name) == 0)
  cquad z = make(a, b), w = make(c, d);
  int small = cabsf128(z) < 0.25;
  if (IS("add")) return z + w;
  if (IS("sub")) return z - w;
  if (IS("neg")) return -z;
  if (IS("conj")) return make(a, -b);
  if (IS("abs")) return cabsf128(z);
  if (IS("angle")) return cargf128(z);
  if (IS("sign")) return z == 0 ? z : make(a / cabsf128(z), b / cabsf128(z));
  if (IS("sqrt")) return csqrtf128(z);
  if (IS("exp")) return cexpf128(z);
  if (IS("log")) return clogf128(z);
  if (IS("sin")) return csinf128(z);
  if (IS("cos")) return ccosf128(z);
  if (IS("tan")) return ctanf128(z);
  if (IS("tanh")) return ctanhf128(z);
  if (IS("pow")) return cpowf128(z, w);
  if (IS("mul")) return z * w;
  if (IS("div")) return z / w;
  if (IS("rsqrt")) return make(1, 0) / csqrtf128(z);
  if (IS("expm1")) {
    cquad e = cexpf128(z);
    return make(small ? expm1f128(a) * cosf128(b) - 2 * sinf128(b / 2) * sinf128(b / 2) : __real__ e - 1, __imag__ e);
  }
  if (IS("log1p")) {
    cquad l = clogf128(make(1 + a, b));
    return make(small ? log1pf128(2 * a + a * a + b * b) / 2 : __real__ l, __imag__ l);
  }
  if (IS("powi")) {
    cquad power = 1;
    for (int i = 0; i < (c < 0 ? -(int)c : (int)c); i++) power *= z;
    return c < 0 ? 1 / power : power;
  }
  cquad l = clogf128(make(c - b, d + a) / csqrtf128(z * z + w * w)); // atan2
  return make(__imag__ l, -__real__ l);
}

int main(void) {
  long index;
  char op[16], re[64], im[64];
  double a, b, c, d;
  while (scanf("%ld %15s %lf %lf %lf %lf", &index, op, &a, &b, &c, &d) == 6) {
    struct pair got = subject(index, a, b, c, d);
    cquad want = reference(op, a, b, c, d);
    strfromf128(re, sizeof re, "%a", __real__ want);
    strfromf128(im, sizeof im, "%a", __imag__ want);
    printf("%a %a %s %s\n", got.re, got.im, re, im);
  }
}
