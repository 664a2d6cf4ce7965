/* A game with few states as a table: for each state and draw, the next state and A's gain. It plays
 * the very games that dice_game_throw does, without reading the rules again. */
#ifndef DICE_TABLE_H
#define DICE_TABLE_H

#include "dice/tally.h"

/* A state is a row of moves, one for each draw. A move that ends a game leads to the first row. */
typedef struct DiceMove {
    uint32_t row, ways; /* where the next row starts, and its length */
    int32_t gain;
    int32_t goes_on; /* all bits set, or none if the game ends */
} DiceMove;

/* Zeroed, it is empty. */
typedef struct DiceTable {
    DiceMove *moves;
    DiceMove start;      /* what happens before the first roll */
    int64_t most_throws; /* a longer game might break the limit on rounds */
} DiceTable;

/* Leaves the table empty for a game with many states, no roll, huge gains or a mistake, and when
 * memory runs out: the game is then played the slow way. */
void dice_table_build(DiceTable *table, const DiceRules *rules);
void dice_table_free(DiceTable *table);

/* Games in a row, played apart from their match. */
typedef struct DiceStretch {
    DiceTally tally;
    RandomStream random;
    RandomStream before_last; /* as it was when the last game began */
} DiceStretch;

enum { DICE_MAX_STRETCH = 4096 };

/* Plays 1 to DICE_MAX_STRETCH games into an empty stretch. False, with a stretch that means
 * nothing, if they take more than `most_throws`. */
bool dice_table_play(const DiceTable *table, int games, int64_t most_throws, DiceStretch *stretch);

#endif
