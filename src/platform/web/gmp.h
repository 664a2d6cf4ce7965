/* What <gmp.h> is on the page: mini-gmp, which has only integers, and the few further functions
 * that Gridtown uses. They mean what GMP's manual says. */
#ifndef PLATFORM_WEB_GMP_H
#define PLATFORM_WEB_GMP_H

#include <mini-gmp.h>

void mpz_inits(mpz_ptr first, ...);
void mpz_clears(mpz_ptr first, ...);
double mpz_get_d_2exp(long *exponent, mpz_srcptr integer);

typedef struct Fraction {
    mpz_t numerator, denominator;
} mpq_t[1], *mpq_ptr;
typedef const struct Fraction *mpq_srcptr;

#define mpq_numref(fraction) ((fraction)->numerator)
#define mpq_denref(fraction) ((fraction)->denominator)
#define mpq_sgn(fraction) mpz_sgn(mpq_numref(fraction))

void mpq_init(mpq_ptr fraction);
void mpq_clear(mpq_ptr fraction);
void mpq_inits(mpq_ptr first, ...);
void mpq_clears(mpq_ptr first, ...);
void mpq_set(mpq_ptr to, mpq_srcptr from);
void mpq_set_ui(mpq_ptr to, unsigned long numerator, unsigned long denominator);
void mpq_swap(mpq_ptr a, mpq_ptr b);
void mpq_inv(mpq_ptr to, mpq_srcptr from);
void mpq_canonicalize(mpq_ptr fraction);
int mpq_equal(mpq_srcptr a, mpq_srcptr b);
double mpq_get_d(mpq_srcptr fraction);

/* `text` must be well formed, in a base of up to 10. */
int mpq_set_str(mpq_ptr fraction, const char *text, int base);

/* `out` must not be NULL. */
char *mpq_get_str(char *out, int base, mpq_srcptr fraction);

#endif
