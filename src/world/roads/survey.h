/* The first half of compiling a map: which cell leads to which, and which cells are shared
 * between streams. Only the files that build a Network use it. */
#ifndef WORLD_ROADS_SURVEY_H
#define WORLD_ROADS_SURVEY_H

#include "world/roads/network.h"

typedef struct Survey {
    const Grid *grid;
    Network *network;
    uint8_t *inflows; /* by cell: a bit for each direction in which vehicles can enter it */
    bool *shared;     /* by cell: part of a junction */
} Survey;

/* Fills the survey and the network's headings. False when memory runs out; call survey_destroy
 * either way. */
bool survey_create(Survey *survey, Network *network, const Grid *grid, int longest_vehicle);
void survey_destroy(Survey *survey);

/* The cell that a vehicle reaches by leaving `cell` that way, or NONE if it cannot. */
int survey_next(const Survey *survey, int cell, Direction direction);

/* For a lane cell that is not shared: the one cell that leads to it, and the one it leads to.
 * Either may be NONE. */
int survey_before(const Survey *survey, int cell);
int survey_after(const Survey *survey, int cell);

/* Whether the cell is a lane, and not shared. False for NONE. */
bool survey_is_plain(const Survey *survey, int cell);

/* What would end a link whose last cell this is. */
LinkEnd survey_end(const Survey *survey, int last);

/* Finds the paths across every junction, once the links are known. False when memory runs out. */
bool survey_paths(const Survey *survey);

/* Lists the flaws, once the paths are known. False when memory runs out. */
bool survey_flaws(const Survey *survey);

/* Where a lane leads; NO_DIRECTION for any other cell, and for NONE. */
static inline Direction survey_heading(const Survey *survey, int cell) {
    return cell == NONE ? NO_DIRECTION : (Direction)survey->network->headings[cell];
}

#endif
