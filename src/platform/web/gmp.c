#include "platform/web/gmp.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

/* Calls `function` with each argument from `first` up to a NULL. */
#define FOR_EACH_ARGUMENT(Type, first, function)                                                   \
    va_list others;                                                                                \
    va_start(others, first);                                                                       \
    for (Type each = first; each; each = va_arg(others, Type)) {                                   \
        function(each);                                                                            \
    }                                                                                              \
    va_end(others)

void mpz_inits(mpz_ptr first, ...) {
    FOR_EACH_ARGUMENT(mpz_ptr, first, mpz_init);
}

void mpz_clears(mpz_ptr first, ...) {
    FOR_EACH_ARGUMENT(mpz_ptr, first, mpz_clear);
}

static long bits(mpz_srcptr integer) {
    return (long)mpz_sizeinbase(integer, 2);
}

/* a / b * 2^shift, rounded toward zero, as GMP rounds. */
static double scaled_quotient(mpz_srcptr a, mpz_srcptr b, long shift) {
    mpz_t quotient;
    mpz_init(quotient);
    if (shift >= 0) {
        mpz_mul_2exp(quotient, a, (mp_bitcnt_t)shift);
    } else {
        mpz_tdiv_q_2exp(quotient, a, (mp_bitcnt_t)-shift);
    }
    if (b) {
        mpz_tdiv_q(quotient, quotient, b);
    }
    double value = mpz_get_d(quotient);
    mpz_clear(quotient);
    return value;
}

enum { ENOUGH_BITS = 64 }; /* more than a double has */

double mpz_get_d_2exp(long *exponent, mpz_srcptr integer) {
    *exponent = mpz_sgn(integer) ? bits(integer) : 0;
    return ldexp(scaled_quotient(integer, NULL, ENOUGH_BITS - *exponent), -ENOUGH_BITS);
}

double mpq_get_d(mpq_srcptr fraction) {
    long shift = ENOUGH_BITS + bits(fraction->denominator) - bits(fraction->numerator);
    return ldexp(scaled_quotient(fraction->numerator, fraction->denominator, shift), (int)-shift);
}

void mpq_init(mpq_ptr fraction) {
    mpz_init(fraction->numerator);
    mpz_init_set_ui(fraction->denominator, 1);
}

void mpq_clear(mpq_ptr fraction) {
    mpz_clear(fraction->numerator);
    mpz_clear(fraction->denominator);
}

void mpq_inits(mpq_ptr first, ...) {
    FOR_EACH_ARGUMENT(mpq_ptr, first, mpq_init);
}

void mpq_clears(mpq_ptr first, ...) {
    FOR_EACH_ARGUMENT(mpq_ptr, first, mpq_clear);
}

void mpq_set(mpq_ptr to, mpq_srcptr from) {
    mpz_set(to->numerator, from->numerator);
    mpz_set(to->denominator, from->denominator);
}

void mpq_set_ui(mpq_ptr to, unsigned long numerator, unsigned long denominator) {
    mpz_set_ui(to->numerator, numerator);
    mpz_set_ui(to->denominator, denominator);
}

void mpq_swap(mpq_ptr a, mpq_ptr b) {
    mpz_swap(a->numerator, b->numerator);
    mpz_swap(a->denominator, b->denominator);
}

static void make_denominator_positive(mpq_ptr fraction) {
    if (mpz_sgn(fraction->denominator) < 0) {
        mpz_neg(fraction->numerator, fraction->numerator);
        mpz_neg(fraction->denominator, fraction->denominator);
    }
}

void mpq_inv(mpq_ptr to, mpq_srcptr from) {
    mpq_set(to, from);
    mpz_swap(to->numerator, to->denominator);
    make_denominator_positive(to);
}

void mpq_canonicalize(mpq_ptr fraction) {
    mpz_t common;
    mpz_init(common);
    mpz_gcd(common, fraction->numerator, fraction->denominator);
    mpz_divexact(fraction->numerator, fraction->numerator, common);
    mpz_divexact(fraction->denominator, fraction->denominator, common);
    mpz_clear(common);
    make_denominator_positive(fraction);
}

int mpq_equal(mpq_srcptr a, mpq_srcptr b) {
    return mpz_cmp(a->numerator, b->numerator) == 0 && mpz_cmp(a->denominator, b->denominator) == 0;
}

char *mpq_get_str(char *out, int base, mpq_srcptr fraction) {
    mpz_get_str(out, base, fraction->numerator);
    if (mpz_cmp_ui(fraction->denominator, 1) != 0) {
        char *slash = out + strlen(out);
        *slash = '/';
        mpz_get_str(slash + 1, base, fraction->denominator);
    }
    return out;
}

int mpq_set_str(mpq_ptr fraction, const char *text, int base) {
    mpz_ptr part = fraction->numerator;
    mpq_set_ui(fraction, 0, 1);
    for (const char *at = text + (*text == '-'); *at; at++) {
        if (*at == '/') {
            part = fraction->denominator;
            mpz_set_ui(part, 0);
        } else {
            mpz_mul_ui(part, part, (unsigned long)base);
            mpz_add_ui(part, part, (unsigned long)(*at - '0'));
        }
    }
    if (*text == '-') {
        mpz_neg(fraction->numerator, fraction->numerator);
    }
    return 0;
}
