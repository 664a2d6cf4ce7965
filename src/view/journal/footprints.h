/* Where people have been in the recent frames: the data of the trails and the crowding map. */
#ifndef VIEW_JOURNAL_FOOTPRINTS_H
#define VIEW_JOURNAL_FOOTPRINTS_H

#include "run/models/world.h"

typedef struct Footprint {
    int cell;
    Direction step; /* that led there; NO_DIRECTION for someone who stood still */
} Footprint;

typedef ARRAY(Footprint) FootprintArray;

/* Zeroed, it takes nothing. A large crowd's reach back less than RECENT_FRAMES. */
typedef struct Footprints {
    bool wanted;
    int64_t first, end;                   /* the frames that it has */
    FootprintArray frames[RECENT_FRAMES]; /* by frame % RECENT_FRAMES */
    size_t count;                         /* in all of them */
    uint8_t *visits;                      /* by cell: in how many someone was there; or NULL */
} Footprints;

void footprints_take(Footprints *footprints, const World *world);

/* Forgets them all. It can go on taking. */
void footprints_destroy(Footprints *footprints);

#endif
