/* What the card says about a match, translated. Each returns `out` or a constant. */
#ifndef VIEW_RPSLS_WORDS_H
#define VIEW_RPSLS_WORDS_H

#include "run/models/rpsls.h"

typedef char Words[200];

/* "Sheldon" */
const char *words_for_bot(const char *name, Words out);

/* "You", "Sheldon" or "Player A" */
const char *words_for_player(const RpslsState *state, RpslsPlayer player, Words out);

/* "B wins." */
const char *words_for_round(const RpslsState *state, int outcome, Words out);

/* "Player B wins with a score of 2 after 2 rounds." */
const char *words_for_match(const RpslsState *state, Words out);

#endif
