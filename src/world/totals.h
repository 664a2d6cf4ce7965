/* Running counts since frame 0. Every average is the difference of two such sets, divided. */
#ifndef WORLD_TOTALS_H
#define WORLD_TOTALS_H

#include "base/codec.h"
#include "world/scenario/exits.h"

enum { MAX_DETECTORS = 16 };

typedef enum Total {
    TOTAL_FRAMES,
    TOTAL_ROAD_CELL_FRAMES,
    TOTAL_CELLS_DRIVEN,
    TOTAL_VEHICLE_FRAMES, /* here and in the next, those waiting to enter count too */
    TOTAL_STOPPED_FRAMES,
    TOTAL_HALTS, /* times that a vehicle came to stand */
    TOTAL_TRIPS, /* vehicles that left the map */
    TOTAL_PERSON_FRAMES,
    TOTAL_STRAIGHT_STEPS, /* for `walk`, the net progress along its direction */
    TOTAL_DIAGONAL_STEPS,
    TOTAL_PEOPLE_OUT,
    TOTAL_BOARDINGS,
    TOTAL_STOP_WAIT_FRAMES,
    TOTAL_HEADWAYS,
    TOTAL_HEADWAY_FRAMES,
    TOTAL_HEADWAY_SQUARES,
    TOTAL_DETECTED, /* this and the next stand once for each detector */
    TOTAL_DETECTED_SPEED = TOTAL_DETECTED + MAX_DETECTORS,
    TOTAL_OUT_BY_EXIT = TOTAL_DETECTED_SPEED + MAX_DETECTORS, /* each exit, then OTHER_EXIT */
    TOTAL_IDS = TOTAL_OUT_BY_EXIT + MAX_EXITS + 1
} Total;

typedef struct Totals {
    int64_t of[TOTAL_IDS];
} Totals;

enum { NEVER = -1 }; /* in place of a frame */

/* Leaves room to go on counting, whatever a file says. */
#define LARGEST_COUNT (INT64_MAX / 4)

void totals_encode(const Totals *totals, const char *name, Encoder *encoder);
void totals_decode(Totals *totals, const char *name, Decoder *decoder);

#endif
