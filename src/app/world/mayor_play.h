/* The town scene while its world is a game. Its controls then take the place of the editor's. */
#ifndef APP_WORLD_MAYOR_PLAY_H
#define APP_WORLD_MAYOR_PLAY_H

#include "app/scene.h"
#include "view/world/mayor/mayor_view.h"

/* Zeroed, it holds the tool for roads. */
typedef struct MayorPlay {
    Quote quote; /* its order's kind is the tool in hand */
    bool dragging;
    Vec released;    /* there the pointer shows no quote, which would hide what it has just built */
    bool was_panned; /* the player has moved the map; else the camera follows the town's growth */
    Camera followed; /* where it has put the camera */
    Simulation lapse;    /* the game once more; it has no model unless the time-lapse is on */
    double lapse_begins; /* by the clock */
    bool was_shown;
    bool was_running; /* at the last update, and not over */
} MayorPlay;

/* Call it when the simulation has begun anew, and at the end. */
void mayor_play_reset(MayorPlay *play);

/* As the functions of a SceneType. `area` is without the timeline and any page. */
bool mayor_play_update(Scene *scene, Ui *ui, Rect area, Error *error);
void mayor_play_draw(const Scene *scene, Ui *ui, Rect area);
bool mayor_play_act(Scene *scene, Action action, Error *error);

/* The left button on the map. */
bool mayor_play_drag(Scene *scene, const Drag *drag, Error *error);

Rect mayor_play_map_area(const Scene *scene, Rect area);

#endif
