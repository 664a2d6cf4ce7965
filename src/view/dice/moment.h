/* A frame is told in order: the stakes come in, the dice tumble, the payments follow, and the
 * result is left standing. This says how far that has got at any phase of the frame. */
#ifndef VIEW_DICE_MOMENT_H
#define VIEW_DICE_MOMENT_H

#include "dice/game.h"

typedef struct DiceMoment {
    /* Progress: 0 before it starts, 1 once it is over. */
    float roll, payments[DICE_MAX_PAYMENTS];
    bool settled;      /* the dice lie still, and no coin is left to move */
    bool shows_result; /* the game is over, and the dice have said so */
    int statement;     /* the one being shown, or DICE_NONE before the first game */

    /* Without the coins that are on their way. */
    double coins[DICE_PARTIES];
} DiceMoment;

DiceMoment dice_moment(const DiceGame *game, double phase);

/* How long the newest frame takes to tell, where tumbling takes 1. */
double dice_moment_beats(const DiceGame *game);

#endif
