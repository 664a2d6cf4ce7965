/* What the window remembers of a world's run, for its plots and overlays. It only watches: the run
 * is the same with and without it. If memory runs out, it has gaps. */
#ifndef VIEW_WORLD_JOURNAL_H
#define VIEW_WORLD_JOURNAL_H

#include "run/models/world.h"
#include "world/query/trips.h"

/* Of the groups whose size scripts change, and of the tallies, the first so many are plotted. */
enum { MAX_CURVES = 6 };

/* Speeds are in cells per frame. */
typedef enum Metric {
    METRIC_VEHICLE_SPEED,
    METRIC_STOPPED_SHARE,
    METRIC_PERSON_SPEED,
    METRIC_PEOPLE,
    METRIC_PEOPLE_OUT,
    METRIC_TRIPS_DRIVING,
    METRIC_TRIPS_QUEUING,
    METRIC_TRIP_FRAMES, /* the mean of all that have arrived so far */
    METRIC_GROUP,       /* this and the next stand once for each curve */
    METRIC_TALLY = METRIC_GROUP + MAX_CURVES,
    METRICS = METRIC_TALLY + MAX_CURVES
} Metric;

typedef struct Metrics {
    float of[METRICS];
} Metrics;

/* A sample for each frame from `first` on. When it is full, it keeps every other one. */
typedef struct TimeSeries {
    ARRAY(Metrics) samples;
    int64_t first;
    unsigned halvings;
} TimeSeries;

/* The vehicles on one lane in the recent frames: the data of a space-time diagram. */
typedef struct LaneLog {
    bool chosen; /* else it watches the map's longest lane */
    int chosen_cell;
    uint64_t map_fingerprint; /* of the map on which the lane was found */
    Lane watched;
    int64_t first, end; /* the frames that it has seen in a row */
    int16_t rows[RECENT_FRAMES][MAX_LANE_CELLS];
} LaneLog;

typedef struct Footprint {
    int cell;
    Direction step; /* that led there; NO_DIRECTION for someone who stood still */
} Footprint;

typedef ARRAY(Footprint) FootprintArray;

/* Where people have been in the recent frames: the data of the trails and the crowding map. For a
 * large crowd it keeps fewer than RECENT_FRAMES. */
typedef struct Footprints {
    bool wanted;                          /* else none are recorded */
    int64_t first, end;                   /* the frames that it has */
    FootprintArray frames[RECENT_FRAMES]; /* by frame % RECENT_FRAMES */
    size_t count;                         /* in all of them */
    uint8_t *visits;                      /* by cell: in how many someone was there; or NULL */
} Footprints;

/* What vehicles have done on each cell, for between one and two periods. Periods begin at multiples
 * of their length, so a frame looks the same after a rewind. */
enum { STREET_PERIOD = 300 };

typedef struct StreetLog {
    bool wanted;              /* else nothing is recorded */
    int64_t first, last;      /* it has the moves from the one frame to the other */
    int64_t fresh_first;      /* where the present period has begun */
    CellUse *by_cell, *fresh; /* of all that time, and of the present period; or NULL */
} StreetLog;

/* Zeroed, it is ready for journal_restart. */
typedef struct Journal {
    TimeSeries series;   /* reaches beyond the present after a step back */
    TimeSeries replaced; /* the future that the last command in the past has dropped */
    int64_t fork_frame;  /* where the two part */
    LaneLog lane;
    Footprints footprints;
    StreetLog streets;
} Journal;

/* Forgets everything, and records the present frame. */
void journal_restart(Journal *journal, const WorldState *state);
void journal_destroy(Journal *journal);

/* Call it for each frame that the world is in, also for one that it goes back to. */
void journal_record(Journal *journal, const WorldState *state);

/* Fills in the sections of METRIC_GROUP, and returns their number: the labeled groups of people,
 * if a script has `become` or `spawn`. */
int journal_groups(const Scenario *scenario, int sections[MAX_CURVES]);

/* A command has dropped the frames after this one. */
void journal_fork(Journal *journal, int64_t frame);

/* How many frames it needs to see before the one that a seek ends at. */
int64_t journal_frames_needed(const Journal *journal, const World *world);

/* NULL for a frame that it has not seen. */
const Metrics *series_sample(const TimeSeries *series, int64_t frame);

/* The frame after its last sample. */
int64_t series_end(const TimeSeries *series);

/* From the next frame that is recorded, watches the lane through that cell. */
void lane_log_choose(LaneLog *log, int cell);

/* As query_lane_traffic gave it, or NULL for a frame that is not among the recent ones. */
const int16_t *lane_log_row(const LaneLog *log, int64_t frame);

#endif
