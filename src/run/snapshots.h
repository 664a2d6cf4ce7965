/* States along a run, from which any frame is a few steps away. They thin out as the run grows,
 * and so stay within a memory budget. */
#ifndef RUN_SNAPSHOTS_H
#define RUN_SNAPSHOTS_H

#include "run/model.h"

enum { SNAPSHOT_BUDGET = 64 << 20 };

/* A frame with many edits gets snapshots between them too, so that undoing one is quick. */
enum { EDITS_PER_SNAPSHOT = 16 };

/* A state as its canonical rows. */
typedef struct Snapshot {
    int64_t frame;
    size_t commands;  /* how many of the history's it has had */
    bool among_edits; /* some of those are its own frame's */
    char *rows;
} Snapshot;

/* Zeroed, it has no budget and takes none. */
typedef struct Snapshots {
    ARRAY(Snapshot) kept; /* oldest first */
    size_t budget, bytes;
    unsigned halvings;
} Snapshots;

/* Keeps the state if one is due at `place`, which has no rows yet. Without memory it does not:
 * seeking gets slower. */
void snapshots_offer(Snapshots *snapshots, const Model *model, const void *state, Snapshot place);

/* The newest one that is not after `frame`; or else frame 0, without rows. */
Snapshot snapshots_find(const Snapshots *snapshots, int64_t frame);

/* Drops those of later frames, and those that have had more commands. */
void snapshots_drop_after(Snapshots *snapshots, int64_t frame, size_t commands);

/* Drops all, and keeps the budget. */
void snapshots_clear(Snapshots *snapshots);

#endif
