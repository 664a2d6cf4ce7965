/* A bus line: its stops, and the way to each of them from anywhere. A bus that has had to take a
 * detour therefore finds back by itself. */
#ifndef WORLD_TRANSIT_LINE_H
#define WORLD_TRANSIT_LINE_H

#include "world/scenario/scenario.h"
#include "world/traffic/vehicle.h"
#include "world/traffic/zones.h"

enum { NO_ROUTE = INT32_MAX / 2 };

typedef struct Stop {
    int cell;       /* the B; on a street map, the cell of the grid under it */
    int slot;       /* where a bus's front halts; NONE while there is no stop beside a lane */
    int *distances; /* by link slot: cells to drive, or NO_ROUTE */
    int64_t last_departure;
    int saved_as; /* while rows are read: its place in the line that they were written for */
} Stop;

/* A section without `stops` has a line of none, and so has `stops = all` on a map without any. */
typedef struct Line {
    Stop *stops;
    int count;
} Line;

/* False when memory runs out. Call line_destroy either way. */
bool line_create(Line *line, const Section *section, const Network *network,
                 const Scenario *scenario);
void line_destroy(Line *line);

/* A new line knows no zones, so that they cannot change its stops' order. This finds the ways round
 * what is closed. False when memory runs out. */
bool line_reroute(Line *line, const Section *section, const Network *network, const Grid *grid,
                  const Zones *zones);

bool line_serves(const Line *line, int cell);

/* Whether someone can ride from one of its stops to another; both are places in the line. */
bool line_connects(const Line *line, int from, int to);

/* The cells that the vehicle has to drive to its next stop. NO_ROUTE if there is no way, and
 * while it is `leaving`. */
int line_distance(const Line *line, const Network *network, const Vehicle *vehicle);

/* The path at the end of its link that leads there soonest, or NONE. */
int line_choose_path(const Line *line, const Network *network, const Zones *zones,
                     const Vehicle *vehicle);

#endif
