/* Static analysis: what can be known about all games from the rules alone, without playing. The
 * interval analysis limits the values, and the liveness analysis tells which of them matter. */
#ifndef DICE_ANALYSIS_ANALYSIS_H
#define DICE_ANALYSIS_ANALYSIS_H

#include "dice/analysis/range.h"
#include "dice/rules.h"
#include "language/evaluate.h"

/* Whether some game gets to a statement, and whether one goes on from it to its `next`. */
typedef struct DiceVisit {
    bool reached, passed;
} DiceVisit;

/* How a game can end at a `win`. */
typedef struct DiceWin {
    bool with_pot;  /* the pot may hold coins */
    bool with_gain; /* the winner may be ahead */
} DiceWin;

/* Each range may be too wide, and each `true` may be wrong. A `false` is sure. */
typedef struct DiceIntervals {
    DiceRange gains[DICE_PARTIES];   /* each player's, at the end of a game */
    DiceRange shown[DICE_MAX_SHOWN]; /* likewise */
    DiceRange *expressions;          /* what each can give; empty for one that no game reaches */
    DiceVisit *visits;               /* for each statement */
    DiceWin *wins;                   /* for each statement */
    bool may_pay;                    /* some `pay` moves a coin */
} DiceIntervals;

/* After a failure too, release it with dice_intervals_free. */
bool dice_intervals_find(DiceIntervals *intervals, const DiceRules *rules, Error *error);

/* The same, but `shown` holds only for the games that go on from some statements. `starts` has the
 * range of each variable before each statement; they are empty where no such game is. */
bool dice_intervals_find_ahead(DiceIntervals *intervals, const DiceRules *rules,
                               const DiceRange *starts, Error *error);
void dice_intervals_free(DiceIntervals *intervals);

/* From the lowest face of a roll's dice to the highest, given the `ranges` of the expressions. */
DiceRange dice_face_range(const DiceRules *rules, const DiceRange *ranges, const Statement *roll);

/* Whether the statement hands the whole pot to a player: `win`, or `pay pot from pot to` one. */
bool dice_takes_pot(const DiceRules *rules, const Statement *statement);

/* A `count`, as one term of a total like count(r >= 8) - 2 * count(r, 1). Only the total matters
 * to the rules, so rolls that agree on it are alike, whichever faces it comes from. */
typedef struct DiceTerm {
    int variable, total;
    int64_t weight; /* what each die that it counts adds to the total */
    int condition;  /* one that reads nothing but the face; or NO_NODE, and then: */
    int relation;   /* in which a face must stand to `limit` */
    double limit;
} DiceTerm;

/* The rules tell the faces below `face` from the others, as high(r, k) >= 8 does. */
typedef struct DiceCut {
    int variable;
    double face;
} DiceCut;

/* What the rules ever ask about a variable's value. */
typedef struct DiceProjection {
    bool sum;
    bool groups;         /* how many of its dice are equal */
    int highest, lowest; /* so many of its highest and lowest dice */
    bool ranks_exactly;  /* their very faces; else only between which cuts they lie */
    int totals;          /* so many totals of counts */
    DiceRange exact;     /* the dice with these faces, since what a count asks of them can vary */
} DiceProjection;

typedef struct DiceVariableSet {
    uint64_t bits[PROGRAM_MAX_NAMES / 64];
} DiceVariableSet;

static inline bool dice_set_has(const DiceVariableSet *set, int variable) {
    return set->bits[variable / 64] >> (unsigned)variable % 64 & 1;
}

static inline void dice_set_assign(DiceVariableSet *set, int variable, bool member) {
    uint64_t bit = UINT64_C(1) << (unsigned)variable % 64;
    set->bits[variable / 64] = (set->bits[variable / 64] & ~bit) | (member ? bit : 0);
}

/* What holds before one statement. */
typedef struct DiceLivePoint {
    DiceVariableSet live; /* may be read from here on, before they are set again */
    bool faint; /* it can be skipped: only its variable's own updates read what it assigns */
    int size;   /* the nodes in its expressions */
} DiceLivePoint;

typedef struct DiceLiveness {
    DiceProjection projections[PROGRAM_MAX_NAMES];
    ARRAY(DiceTerm) terms;
    ARRAY(DiceCut) cuts;
    DiceLivePoint *statements;

    /* Pots of this size or more are merged too: they only grow until a player takes them whole, and
     * no condition tells them apart. INT64_MAX if there is no such size. */
    int64_t large_pot;
} DiceLiveness;

/* With `keep_overflows` no statement is faint, no pot is large and no counts are totaled, since
 * that could hide an overflow. After a failure too, release it with dice_liveness_free. */
bool dice_liveness_init(DiceLiveness *liveness, const DiceRules *rules,
                        const DiceIntervals *intervals, bool keep_overflows, Error *error);
void dice_liveness_free(DiceLiveness *liveness);

/* For liveness.c: fills in the projections, terms and cuts. False when memory runs out. */
bool dice_projections_find(DiceLiveness *liveness, const DiceRules *rules, const DiceRange *ranges,
                           bool keep_overflows);

#endif
