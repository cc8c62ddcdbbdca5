/* Numbers and points for the tests of arithmetic. */
#ifndef TESTS_ARITHMETIC_H
#define TESTS_ARITHMETIC_H

#include "curve/curve.h"
#include "support/support.h"

enum { TEST_GROUPS = 4 };

/* G1 and G2 of BN254, then of BLS12-381. */
const wz_group *test_group(size_t index);

/* Fill f->limbs words with a number below the modulus. */
void test_random_element(uint64_t *seed, const wz_field *f, uint64_t *out);

/* An array for free(). */
wz_scalar *test_random_scalars(uint64_t *seed, const wz_field *fr, size_t count);

/* Fill `words` words from hexadecimal digits, most significant first. */
void test_from_hex(uint64_t *out, size_t words, const char *hex);

/* The sum of a[i] * b[i], all plain. */
wz_scalar test_inner_product(const wz_field *fr, const wz_scalar *a, const wz_scalar *b,
                             size_t count);

/* k times the generator. */
wz_point test_multiple(const wz_group *g, const wz_scalar *k);

/* A context on the CPU with this many threads, perhaps kept to portable C. */
wezk_context *test_cpu_context(unsigned threads, bool portable);

#endif
