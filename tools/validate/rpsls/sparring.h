/* Opponents for measuring the champion. They share none of its code. */
#ifndef RPSLS_SPARRING_H
#define RPSLS_SPARRING_H

#include "rpsls/bot.h"

/* Each list ends with a row of zeros. The champion's constants are chosen on the first alone. */
extern const BotKind tuning_opponents[];
extern const BotKind held_out_opponents[];

#endif
