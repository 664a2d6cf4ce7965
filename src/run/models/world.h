/* The state behind world_model, for the view and the trace to read. */
#ifndef RUN_MODELS_WORLD_H
#define RUN_MODELS_WORLD_H

#include "run/model.h"
#include "world/challenge/attempt.h"
#include "world/measures.h"

/* How far the window's plots and overlays look back. */
enum { RECENT_FRAMES = 200 };

typedef struct WorldState {
    World world;
    int64_t warmup;
    Totals after_warmup;
    Averages latest; /* of the newest frame alone */
    Attempt attempt;
} WorldState;

#endif
