/* The state behind world_model, for the view and the trace to read, and its .town file. */
#ifndef RUN_MODELS_WORLD_H
#define RUN_MODELS_WORLD_H

#include "run/simulation.h"
#include "world/challenge/challenge.h"

/* How far the window's plots and overlays look back. */
enum { RECENT_FRAMES = 200 };

typedef struct WorldState {
    World world;
    int64_t warmup;
    Totals after_warmup;
    Averages latest; /* of the newest frame alone */
    Attempt attempt;
    Notes at_start; /* on the scenario */
} WorldState;

/* The run must be of world_model. */
static inline const World *simulation_world(const Simulation *run) {
    return &((const WorldState *)run->state)->world;
}

/* NULL unless the run is a challenge. It lasts until the next seek or restart. */
static inline const Attempt *simulation_attempt(const Simulation *run) {
    const WorldState *state = run->model == &world_model ? run->state : NULL;
    return state && state->attempt.challenge.scenario ? &state->attempt : NULL;
}

/* A run's start, with the user's edits, as the text of a .town file. The map, the settings and who
 * is there are written into the scenario's own text. It fails rather than give a text that would
 * not open again. */
bool town_file_print(const Simulation *simulation, Buffer *out, Error *error);

#endif
