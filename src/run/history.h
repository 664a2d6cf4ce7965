/* What it takes to repeat a run besides its setup, to know that the repeat is true, and to
 * get to any of its frames quickly. */
#ifndef RUN_HISTORY_H
#define RUN_HISTORY_H

#include "base/array.h"
#include "base/error.h"
#include "run/model.h"

typedef struct Checksum {
    int64_t frame;
    uint64_t hash;
} Checksum;

typedef struct LoggedCommand {
    int64_t frame; /* given after the step that led here */
    char *text;
} LoggedCommand;

/* What has happened. It reaches beyond the present frame while a run is being replayed. */
typedef struct History {
    ARRAY(LoggedCommand) commands;
    ARRAY(Checksum) checksums; /* taken before a frame's commands; they thin out as a run grows */
    Checksum end;              /* of a replay, after the last commands; frame 0 if there is none */
} History;

/* Appends a copy of the command. */
bool history_add_command(History *history, int64_t frame, const char *text, Error *error);

/* Drops the commands and checksums beyond the first so many, and the end. */
void history_truncate(History *history, size_t commands, size_t checksums);

/* Whether a run takes a checksum at this frame. */
bool history_wants_checksum(int64_t frame);

/* Appends one, and drops those that the run has outgrown. */
bool history_add_checksum(History *history, Checksum checksum, Error *error);

void history_free(History *history);

/* States along a run, from which any frame is a few steps away. They thin out as the run grows,
 * and so stay within a memory budget. */
enum { SNAPSHOT_BUDGET = 64 << 20 };

/* Someone who builds while the run stands still gets them between the edits too. */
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
