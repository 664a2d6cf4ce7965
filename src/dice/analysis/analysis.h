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
    DiceRange gain;         /* A's, at the end of a game */
    DiceRange *expressions; /* what each can give; empty for one that no game reaches */
    DiceVisit *visits;      /* for each statement */
    DiceWin *wins;          /* for each statement */
    bool may_pay;           /* some `pay` moves a coin */
} DiceIntervals;

/* After a failure too, release it with dice_intervals_free. */
bool dice_intervals_find(DiceIntervals *intervals, const DiceRules *rules, Error *error);
void dice_intervals_free(DiceIntervals *intervals);

/* From the die's lowest face to its highest. */
DiceRange dice_face_range(const DiceDie *die);

/* Whether the statement hands the whole pot to a player: `win`, or `pay pot from pot to` one. */
bool dice_takes_pot(const DiceRules *rules, const Statement *statement);

/* The part of a variable's value that the rules ever read. */
typedef struct DiceProjection {
    bool sum;
    int highest;       /* so many of its highest dice */
    DiceRange counted; /* the dice with these faces */
} DiceProjection;

typedef struct DiceVariableSet {
    uint64_t bits[PROGRAM_MAX_NAMES / 64];
} DiceVariableSet;

static inline bool dice_set_has(const DiceVariableSet *set, int variable) {
    return set->bits[variable / 64] >> (unsigned)variable % 64 & 1;
}

/* What holds before one statement. */
typedef struct DiceLivePoint {
    DiceVariableSet live; /* may be read from here on, before they are set again */
    bool faint; /* it updates a variable that only such updates read, so it can be skipped */
    int size;   /* the nodes in its expressions */
} DiceLivePoint;

typedef struct DiceLiveness {
    DiceProjection projections[PROGRAM_MAX_NAMES];
    DiceLivePoint *statements;

    /* Pots of this size or more are merged too: they only grow until a player takes them whole, and
     * no condition tells them apart. INT64_MAX if there is no such size. */
    int64_t large_pot;
} DiceLiveness;

/* With `keep_overflows` no statement is faint and no pot is large, since leaving them out could
 * hide an overflow. After a failure too, release it with dice_liveness_free. */
bool dice_liveness_init(DiceLiveness *liveness, const DiceRules *rules,
                        const DiceIntervals *intervals, bool keep_overflows, Error *error);
void dice_liveness_free(DiceLiveness *liveness);

/* The most words of a packed value. */
enum { DICE_PACKED_SIZE = 2 + DICE_MAX_DICE };

/* Writes the projection of a value whose faces are sorted, highest first. Unpacked, that is a
 * smaller roll for which the rules get the same answers. Both return the end of the words. */
static inline int64_t *dice_projection_pack(const DiceProjection *projection, const Value *value,
                                            int64_t *words) {
    int kept = 0;
    for (int i = 0; i < value->count; i++) {
        if (i < projection->highest ||
            range_contains(projection->counted, (double)value->faces[i])) {
            words[2 + kept++] = value->faces[i];
        }
    }
    words[0] = value->count == NO_NODE ? NO_NODE : kept;
    words[1] = value->count != NO_NODE && projection->sum ? value->sum : 0;
    return words + 2 + kept;
}

static inline const int64_t *dice_projection_unpack(const int64_t *words, Value *value) {
    value->count = *words++;
    value->sum = *words++;
    for (int i = 0; i < value->count; i++) {
        value->faces[i] = *words++;
    }
    return words;
}

#endif
