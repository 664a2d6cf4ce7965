/* The bundled dice games, to choose from. They count from 0. */
#ifndef APP_DICE_GAMES_H
#define APP_DICE_GAMES_H

#include "app/app.h"

/* The one that the setup was read from, or DICE_NONE. */
int dice_games_find(const Setup *setup);

/* Numbers beyond either end wrap around. */
bool dice_games_open(App *app, int number, Error *error);

/* A button for each, whose action is `action_id` with the game's number. */
bool dice_games_draw(Ui *ui, Rect rect, int current, int action_id, Error *error);

#endif
