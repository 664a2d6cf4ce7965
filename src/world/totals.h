/* Running counts since frame 0. Every average is the difference of two such sets, divided. */
#ifndef WORLD_TOTALS_H
#define WORLD_TOTALS_H

#include "base/codec.h"
#include "world/scenario/scenario.h"

enum { MAX_DETECTORS = 16 };

/* These stand once for all trips together, and once for each Section.trip_counts. The frames and
 * the cells are those of the trips that have arrived. */
typedef enum TripTotal {
    TRIPS_ARRIVED,
    TRIPS_NO_ROUTE,
    TRIPS_FRAMES,
    TRIPS_CELLS,
    TRIP_TOTALS
} TripTotal;

/* Up to TOTAL_LAST_FROZEN these are the columns of a frozen row (base/codec.h). */
typedef enum Total {
    TOTAL_FRAMES,
    TOTAL_ROAD_CELL_FRAMES,
    TOTAL_CELLS_DRIVEN,
    TOTAL_VEHICLE_FRAMES, /* here and in the next, those waiting to enter count too */
    TOTAL_STOPPED_FRAMES,
    TOTAL_HALTS, /* times that a vehicle came to stand */
    TOTAL_TRIPS, /* vehicles that left the map */
    TOTAL_PERSON_FRAMES,
    TOTAL_STRAIGHT_STEPS, /* for those who go straight, the net progress along their way */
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
    TOTAL_LAST_FROZEN = TOTAL_OUT_BY_EXIT + OTHER_EXIT,
    /* A new total goes here, and its name into totals.c. One that would count in old scenarios too
     * should do so only under a new RulesVersion, or old recordings gain a row when saved again. */
    TOTAL_OUTSIDE_FRAMES, /* the part of the stopped frames that was spent waiting to enter */
    TOTAL_ENTRIES,
    TOTAL_OPEN_HALTS, /* of the halts so far, those that are not over */
    TOTAL_ZEBRA_WAIT_FRAMES,
    TOTAL_ZEBRA_CROSSINGS,
    TOTAL_DRAWN_GOALS,   /* on a street map: trips that set out for `edge` or `anywhere` */
    TOTAL_BEELINE_CELLS, /* from their origins to their goals */
    TOTAL_TALLY,         /* it stands once for each tally of the scripts */
    TOTAL_OF_TRIPS = TOTAL_TALLY + MAX_TALLIES,
    TOTAL_IDS = TOTAL_OF_TRIPS + (1 + MAX_COUNTED_TRIPS) * TRIP_TOTALS
} Total;

/* Before RULES_DETECTOR_LIMIT, a draft's further detectors counted into the columns that follow.
 * So many stay within the frozen row. */
enum { MAX_OLD_DETECTORS = TOTAL_LAST_FROZEN + 1 - TOTAL_DETECTED_SPEED };

typedef struct Totals {
    int64_t of[TOTAL_IDS];
} Totals;

static inline Total trip_total(int trip_counts, TripTotal which) {
    return (Total)(TOTAL_OF_TRIPS + trip_counts * TRIP_TOTALS + (int)which);
}

enum { NEVER = -1 }; /* in place of a frame */

/* Leaves room to go on counting, whatever a file says. */
#define LARGEST_COUNT (INT64_MAX / 4)

/* One row of that name, and an optional one for each newer total. */
void totals_encode(const Totals *totals, const char *name, Encoder *encoder);
void totals_decode(Totals *totals, const char *name, Decoder *decoder);

#endif
