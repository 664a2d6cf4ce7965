/* What the rest of a game can still see of its state. States that differ only in what it cannot see
 * have the same future, so the solver takes them as one. */
#ifndef DICE_ANALYSIS_SIGHT_H
#define DICE_ANALYSIS_SIGHT_H

#include "dice/analysis/survey.h"
#include "dice/evaluate.h"

/* What the rules ever ask about a variable. */
typedef struct DiceView {
    bool sum;
    int highest;       /* so many of its highest dice */
    DiceRange counted; /* the dice with these faces */
} DiceView;

typedef struct DiceVariableSet {
    uint64_t bits[DICE_MAX_NAMES / 64];
} DiceVariableSet;

typedef struct DiceStatementSight {
    DiceVariableSet live; /* may be read from here on, before they are set again */
    bool idle;            /* it only moves on a counter that nothing else reads */
    int size;             /* the nodes in its expressions */
} DiceStatementSight;

typedef struct DiceSight {
    DiceView views[DICE_MAX_NAMES];
    DiceStatementSight *statements;

    /* All pots from this size on play alike: they only grow until a player takes them whole, and no
     * condition tells them apart. INT64_MAX if there is no such size. */
    int64_t large_pot;
} DiceSight;

/* A `literal` sight finds no idle statement and no large pot, and so misses no overflow. After a
 * failure too, release it with dice_sight_free. */
bool dice_sight_init(DiceSight *sight, const DiceRules *rules, const DiceSurvey *survey,
                     bool literal, Error *error);
void dice_sight_free(DiceSight *sight);

/* The most words of a packed value. */
enum { DICE_PACKED_SIZE = 2 + DICE_MAX_DICE };

/* Writes what the view shows of a value whose faces are sorted, highest first. Unpacked, that is a
 * smaller roll which gives the same answers. Both return the end of the words. */
static inline int64_t *dice_view_pack(const DiceView *view, const DiceValue *value,
                                      int64_t *words) {
    int kept = 0;
    for (int i = 0; i < value->count; i++) {
        if (i < view->highest || range_holds(view->counted, (double)value->faces[i])) {
            words[2 + kept++] = value->faces[i];
        }
    }
    words[0] = value->count == DICE_NONE ? DICE_NONE : kept;
    words[1] = value->count != DICE_NONE && view->sum ? value->sum : 0;
    return words + 2 + kept;
}

static inline const int64_t *dice_view_unpack(const int64_t *words, DiceValue *value) {
    value->count = (int)*words++;
    value->sum = *words++;
    for (int i = 0; i < value->count; i++) {
        value->faces[i] = *words++;
    }
    return words;
}

#endif
