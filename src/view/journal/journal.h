/* What the window remembers of a world's run, for its plots and overlays. It only watches: the run
 * is the same with and without it. If memory runs out, it has gaps. */
#ifndef VIEW_JOURNAL_JOURNAL_H
#define VIEW_JOURNAL_JOURNAL_H

#include "run/simulation.h"
#include "view/journal/footprints.h"
#include "view/journal/lane_log.h"

enum { COURSE_CAPACITY = 1 << 17 };

/* Speeds are in cells per frame. */
typedef enum Reading {
    READING_VEHICLE_SPEED,
    READING_STOPPED_SHARE,
    READING_PERSON_SPEED,
    READING_PEOPLE,
    READING_PEOPLE_OUT,
    READINGS
} Reading;

typedef struct Sample {
    float of[READINGS];
} Sample;

/* A sample for each frame from `first` on. When it is full, it keeps every other one. */
typedef struct Course {
    ARRAY(Sample) samples;
    int64_t first;
    unsigned halvings;
} Course;

/* Zeroed, it is ready for journal_begin. */
typedef struct Journal {
    Course course;      /* reaches beyond the present after a step back */
    Course ghost;       /* the future that the last command in the past has replaced */
    int64_t fork_frame; /* where they part */
    LaneLog lane;
    Footprints footprints;
} Journal;

/* Forgets everything, and watches a world simulation from its present frame on. */
void journal_begin(Journal *journal, Simulation *simulation);
void journal_destroy(Journal *journal);

/* Like simulation_seek, with enough frames before for the lane and the footprints. Seeking the
 * present frame fills them in after they were aimed at something else. */
bool journal_seek(const Journal *journal, Simulation *simulation, int64_t frame, Error *error);

/* NULL for a frame that it has not seen. */
const Sample *course_sample(const Course *course, int64_t frame);

/* The frame after its last sample. */
int64_t course_end(const Course *course);

#endif
