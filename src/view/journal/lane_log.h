/* The vehicles on one lane in the recent frames: the data of a space-time diagram. */
#ifndef VIEW_JOURNAL_LANE_LOG_H
#define VIEW_JOURNAL_LANE_LOG_H

#include "run/models/world.h"

enum { LONGEST_LANE = 400 };

/* What is on a cell: these, or the speed of the vehicle whose front is. */
enum { LANE_EMPTY = -1, LANE_BODY = -2 };

/* Zeroed, it watches the map's longest link. */
typedef struct LaneLog {
    bool chosen;
    int chosen_cell;
    uint64_t map_fingerprint; /* that the lane was traced on */
    int length;
    int cells[LONGEST_LANE]; /* in driving order, straight on across junctions */
    uint16_t *places;        /* by slot: 1 + its place in `cells`, or 0 */
    int64_t first, end;      /* the frames that it has seen in a row */
    int16_t rows[RECENT_FRAMES][LONGEST_LANE];
} LaneLog;

/* From the next frame that it takes, watches the lane through that cell. */
void lane_log_choose(LaneLog *log, int cell);

void lane_log_take(LaneLog *log, const World *world);
void lane_log_destroy(LaneLog *log);

/* `length` values, or NULL for a frame that is not among the recent ones. */
const int16_t *lane_log_row(const LaneLog *log, int64_t frame);

#endif
