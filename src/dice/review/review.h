/* Notes on rules that can be played but probably do not say what their author meant, like the
 * warnings of a compiler. A false alarm is a fault too, so a note needs evidence: that something
 * never happens has to be proved, and that something does happen has to be seen. */
#ifndef DICE_REVIEW_REVIEW_H
#define DICE_REVIEW_REVIEW_H

#include "base/notes.h"
#include "dice/exact/chain.h"

/* The chain is a CHAIN_SMALLEST that may be explored to any extent. This adds to its `divisions`.
 * False only for lack of memory. */
bool dice_review(DiceChain *chain, Notes *notes, Error *error);

/* The rest is for the files of this folder. */

/* Where a value comes from, and where it goes: bits of a set. */
enum { FROM_PARAM = 1, FROM_DIVISION = 2, FROM_POT = 4 };
enum {
    TO_PAYMENT_BY_PLAYER = 1,
    TO_PAYMENT_BY_POT = 2,
    TO_PAYMENT = TO_PAYMENT_BY_PLAYER | TO_PAYMENT_BY_POT,
    TO_COMPARISON = 4 /* one that a dropped remainder can change */
};

typedef struct VariableFacts {
    int sources, uses;
    int reads;             /* how many places read it */
    int roll;              /* the one statement that rolls it, or NO_NODE */
    DiceRange faces, sums; /* of all that it is ever given */
    bool holds_number;     /* it is given something other than a comparison's 0 or 1 */
} VariableFacts;

typedef struct Review {
    const DiceRules *rules;
    const DiceChain *chain;
    Notes *notes;
    const DiceRange *ranges; /* for each expression */
    const DiceVisit *visits; /* for each statement; a `false` is sure */
    bool *winner_lost;       /* for each `win`: its player was seen to end with a loss */
    int searches;            /* through all expressions, so far */

    /* Found by review_find_facts. */
    VariableFacts variables[PROGRAM_MAX_NAMES];
    int *uses; /* for each expression */
    int pot_sources;
    int first_steered; /* from this statement on, other params might lead a game another way */
} Review;

/* facts.c */
void review_find_facts(Review *review);
int review_sources(const Review *review, int expression);
bool review_is_logical(const Review *review, int expression);
/* Whether they are written alike. */
bool review_same(const Review *review, int a, int b);

/* These add a note at most, and return whether they did. */
bool review_expression(Review *review, int expression); /* and all inside it */
bool review_division(Review *review, int expression);
bool review_dropped_coins(Review *review, const Division *division);

#define NOTE(review, line, ...)                                                                    \
    (notes_add((review)->notes, (review)->rules->file, line, __VA_ARGS__), true)

#endif
