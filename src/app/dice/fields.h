/* The dice scene's fields: the number of games, k, and then as many params as there is room for. */
#ifndef APP_DICE_FIELDS_H
#define APP_DICE_FIELDS_H

#include "app/scene.h"

enum { DICE_FIELD_GAMES, DICE_FIELD_EVERY, DICE_FIELD_PARAMS };

bool dice_fields_fill(Scene *scene, Error *error);

/* Restarts the match with what the field holds. A failure leaves the old match running. */
bool dice_fields_submit(Scene *scene, int field, Error *error);

float dice_fields_height(const Scene *scene);
void dice_fields_draw(const Scene *scene, Ui *ui, Rect room);

#endif
