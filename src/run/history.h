/* What it takes to repeat a run besides its setup, and to know that the repeat is true. */
#ifndef RUN_HISTORY_H
#define RUN_HISTORY_H

#include "base/array.h"
#include "base/error.h"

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

#endif
