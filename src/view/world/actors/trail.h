/* The smooth curve through the cells that a vehicle came by. */
#ifndef VIEW_WORLD_ACTORS_TRAIL_H
#define VIEW_WORLD_ACTORS_TRAIL_H

#include "view/world/terrain/terrain.h"

enum { MAX_TRAIL = MAX_SPEED + MAX_LENGTH + 5 };

/* Cell centers from the one ahead of the front backward, unwrapped so that they stay adjacent. */
typedef struct Trail {
    Vec points[MAX_TRAIL];
    int count;
    bool has_headings; /* on a street map it has */
    Vec headings[MAX_TRAIL];
} Trail;

Trail trail_of(const World *world, const ActorInfo *vehicle, float phase);

/* So many cells behind the center of the front's cell. */
Vec trail_point(const Trail *trail, float behind);
Vec trail_forward(const Trail *trail, float behind);

#endif
