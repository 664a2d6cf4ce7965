/* States along a run, from which any frame is a few steps away. They thin out as the run grows,
 * and so stay within a memory budget. */
#ifndef RUN_SNAPSHOTS_H
#define RUN_SNAPSHOTS_H

#include "run/model.h"

enum { SNAPSHOT_BUDGET = 64 << 20 };

/* A state as its canonical rows. */
typedef struct Snapshot {
    int64_t frame;
    char *rows;
} Snapshot;

/* Zeroed, it has no budget and takes none. */
typedef struct Snapshots {
    ARRAY(Snapshot) kept; /* oldest first */
    size_t budget, bytes;
    unsigned halvings;
} Snapshots;

/* Keeps the state if one is due at this frame. Without memory it does not: seeking gets slower. */
void snapshots_offer(Snapshots *snapshots, const Model *model, const void *state, int64_t frame);

/* The newest one that is not after `frame`; or else frame 0, without rows. */
Snapshot snapshots_find(const Snapshots *snapshots, int64_t frame);

void snapshots_drop_after(Snapshots *snapshots, int64_t frame);

/* Drops all, and keeps the budget. */
void snapshots_clear(Snapshots *snapshots);

#endif
