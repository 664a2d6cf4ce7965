/* What the controls of a challenge do. Both functions do nothing if the scenario is none. */
#ifndef APP_WORLD_CHALLENGE_PLAY_H
#define APP_WORLD_CHALLENGE_PLAY_H

#include "app/world/editor.h"
#include "view/world/challenge_view.h"

/* Ignores an action that is not a ChallengeAction. */
bool challenge_act(Editor *editor, Scene *scene, Action action, Error *error);

/* Paints the cell if the challenge allows that, and then ends the drag. */
bool challenge_press_cell(Editor *editor, Scene *scene, Drag *drag, Point at, Error *error);

/* It lasts until the next seek or restart. */
static inline const Attempt *scene_attempt(const Scene *scene) {
    return &((const WorldState *)scene->simulation->state)->attempt;
}

#endif
