/* State elimination, which is sparse Gaussian elimination on a Markov chain: given how often a game
 * enters a component at each state, it finds the expected number of visits to each. A state is
 * eliminated by extending each arc into it to the states that come after it. */
#ifndef DICE_EXACT_ELIMINATION_H
#define DICE_EXACT_ELIMINATION_H

#include "base/array.h"
#include "dice/exact.h"

#include <gmp.h>

/* Arithmetic on fractions that charges its cost to a budget.
 * Reducing a long fraction costs far more than adding to it. So sums are kept over the least common
 * denominator, and are reduced only when that is much longer than any reduced one so far. */
typedef struct Arithmetic {
    DiceBudget *budget;
    size_t reduce_above; /* limbs */
    mpz_t numerator, denominator, common;
    mpq_t one;
} Arithmetic;

void arithmetic_init(Arithmetic *arithmetic, DiceBudget *budget);
void arithmetic_free(Arithmetic *arithmetic);

/* sum += a * b. None of them need be reduced, and `sum` is neither `a` nor `b`. Does nothing once
 * the budget is spent. */
void arithmetic_add_product(Arithmetic *arithmetic, mpq_ptr sum, mpq_srcptr a, mpq_srcptr b);

/* Clears a fraction that was summed up here, and gives its memory back to the budget. */
void arithmetic_release(Arithmetic *arithmetic, mpq_ptr sum);

typedef struct SystemArc {
    int state;
    mpq_t chance;
} SystemArc;

typedef ARRAY(SystemArc) ArcArray;

typedef struct SystemState {
    mpq_ptr flow; /* borrowed: the entries before solving, and the visits after it */
    ArcArray out;
    ARRAY(int) sources; /* all that ever had an arc to it */
    int in_count;       /* those that still have */
    int slot;           /* 1 + the index of its arc among the open ones (see open_arcs), or 0 */

    /* Once it is eliminated: the arcs that led to it then, and its visits for each arrival. */
    bool eliminated;
    ArcArray in;
    mpq_t repeats;
} SystemState;

/* States are numbered from 0. Functions are false when memory runs out; if the budget does, the
 * flows mean nothing. After a failure too, release it with system_free. */
typedef struct LinearSystem {
    Arithmetic *arithmetic;
    SystemState *states;
    int *order; /* of elimination */
    int count;
} LinearSystem;

bool system_init(LinearSystem *system, int count, Arithmetic *arithmetic);
void system_free(LinearSystem *system);

/* Adds to the chance of going from one state to another. Close `from` after all of its arcs. */
bool system_add_arc(LinearSystem *system, int from, int to, mpq_srcptr chance);
void system_close_arcs(LinearSystem *system, int from);

/* There must be a way out of the component from each state. */
bool system_solve(LinearSystem *system);

#endif
