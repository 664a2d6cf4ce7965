/* What the controls of a challenge do. */
#ifndef APP_WORLD_CHALLENGE_PLAY_H
#define APP_WORLD_CHALLENGE_PLAY_H

#include "app/world/workbench.h"
#include "view/world/challenge_view.h"

/* Carries out a challenge's actions and a click on one of its cells, and ignores all else. */
bool challenge_act(App *app, Scene *scene, Action action, Error *error);

/* It lasts until the next seek or restart. */
static inline const Attempt *scene_attempt(const Scene *scene) {
    return &((const WorldState *)scene->simulation->state)->attempt;
}

#endif
