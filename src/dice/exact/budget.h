/* Limits work and memory by counting, so that a result never depends on the machine's speed. */
#ifndef DICE_EXACT_BUDGET_H
#define DICE_EXACT_BUDGET_H

#include "base/common.h"

enum { DICE_MAX_BYTES = 256 << 20, DICE_STEPS_BETWEEN_POLLS = 1 << 18 };

/* A step is about as much work as one word or sign of a rule takes to carry out. */
typedef struct DiceBudget {
    int64_t steps; /* that are left */

    /* May be NULL. Asked every few milliseconds, on the thread that does the work. */
    bool (*canceled)(void *context);
    void *context;

    int64_t bytes; /* in use */
    int64_t since_poll;
} DiceBudget;

static inline bool budget_is_spent(const DiceBudget *budget) {
    return budget->steps < 0;
}

/* False once the budget is spent or the work is canceled. */
static inline bool budget_spend(DiceBudget *budget, int64_t steps) {
    /* It stays spent even if memory is given back. */
    budget->steps = budget->bytes > DICE_MAX_BYTES ? -1 : budget->steps - steps;
    budget->since_poll += steps;
    if (budget->since_poll > DICE_STEPS_BETWEEN_POLLS) {
        budget->since_poll = 0;
        budget->steps = budget->canceled && budget->canceled(budget->context) ? -1 : budget->steps;
    }
    return !budget_is_spent(budget);
}

#endif
