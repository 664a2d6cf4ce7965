#include "world/roads/survey.h"

#include "world/roads/roundabout.h"

#include <string.h>

/* Gives an arrow's direction to the zebras in line with it, on the side that `side` says. */
static void direct_zebras(const Survey *survey, Turn side) {
    const Grid *grid = survey->grid;
    for (int cell = 0; cell < grid_size(grid); cell++) {
        Direction heading =
            grid_is(grid, cell, TERRAIN_LANE) ? letter_direction(grid->cells[cell]) : NO_DIRECTION;
        for (int next = cell; heading != NO_DIRECTION;) {
            next = grid_neighbor(grid, next, direction_turned(heading, side));
            if (next == NONE || grid->cells[next] != MAP_ZEBRA ||
                survey_heading(survey, next) != NO_DIRECTION) {
                break;
            }
            survey->network->headings[next] = (int8_t)heading;
        }
    }
}

static bool leads_into(const Survey *survey, int from, Direction direction, int to) {
    if (grid_is(survey->grid, from, TERRAIN_JUNCTION)) {
        return from != to && (grid_is(survey->grid, to, TERRAIN_JUNCTION) ||
                              survey_heading(survey, to) == direction);
    }
    return survey_heading(survey, from) == direction &&
           survey_heading(survey, to) != direction_turned(direction, TURN_BACK);
}

static uint8_t find_inflows(const Survey *survey, int cell) {
    unsigned inflows = 0;
    unsigned from_the_side = 0;
    for (Direction direction = EAST; direction <= NORTH; direction++) {
        Direction back = direction_turned(direction, TURN_BACK);
        int from = grid_neighbor(survey->grid, cell, back);
        if (leads_into(survey, from, direction, cell)) {
            inflows |= 1U << direction;
        } else if (grid_is(survey->grid, from, TERRAIN_JUNCTION) && from != cell &&
                   survey_heading(survey, cell) != back) {
            from_the_side = 1U << direction;
        }
    }
    /* A lane that begins beside a junction is a way out of it that bends at once. */
    return (uint8_t)(inflows ? inflows : from_the_side);
}

int survey_next(const Survey *survey, int cell, Direction direction) {
    int next = direction == NO_DIRECTION ? NONE : grid_neighbor(survey->grid, cell, direction);
    return next != NONE && (survey->inflows[next] & 1U << direction) ? next : NONE;
}

int survey_before(const Survey *survey, int cell) {
    for (Direction direction = EAST; direction <= NORTH; direction++) {
        if (survey->inflows[cell] & 1U << direction) {
            return grid_neighbor(survey->grid, cell, direction_turned(direction, TURN_BACK));
        }
    }
    return NONE;
}

int survey_after(const Survey *survey, int cell) {
    return survey_next(survey, cell, survey_heading(survey, cell));
}

bool survey_is_plain(const Survey *survey, int cell) {
    return survey_heading(survey, cell) != NO_DIRECTION && !survey->shared[cell];
}

LinkEnd survey_end(const Survey *survey, int last) {
    int after = survey_after(survey, last);
    if (after != NONE) {
        return survey->shared[after] ? END_JUNCTION : END_LOOP;
    }
    Direction heading = (Direction)survey->network->headings[last];
    return grid_neighbor(survey->grid, last, heading) == NONE ? END_EDGE : END_DEAD;
}

/* Shares the lane from `start` to the next junction if no vehicle of that length fits on it. */
static void share_if_short(const Survey *survey, int start, int longest_vehicle) {
    int end = start;
    int length = 0;
    for (; survey_is_plain(survey, end) && length < longest_vehicle; length++) {
        end = survey_after(survey, end);
    }
    if (length > 0 && length < longest_vehicle && end != NONE) {
        for (int cell = start; cell != end; cell = survey_after(survey, cell)) {
            survey->shared[cell] = true;
        }
    }
}

static void find_shared_cells(const Survey *survey, int longest_vehicle) {
    const Grid *grid = survey->grid;
    for (int cell = 0; cell < grid_size(grid); cell++) {
        bool junction = grid_is(grid, cell, TERRAIN_JUNCTION);
        if (junction || survey_heading(survey, cell) != NO_DIRECTION) {
            unsigned inflows = survey->inflows[cell] = find_inflows(survey, cell);
            bool merge = (inflows & (inflows - 1)) != 0;
            survey->shared[cell] = junction || merge;
        }
    }
    for (int cell = 0; cell < grid_size(grid); cell++) {
        int before = survey_is_plain(survey, cell) ? survey_before(survey, cell) : NONE;
        if (before != NONE && survey->shared[before]) {
            roundabout_share(survey, cell);
            share_if_short(survey, cell, longest_vehicle);
        }
    }
}

bool survey_create(Survey *survey, Network *network, const Grid *grid, int longest_vehicle) {
    size_t size = (size_t)grid_size(grid);
    *survey = (Survey){grid, network, calloc(size, 1), calloc(size, sizeof(bool))};
    network->headings = malloc(size);
    if (!survey->inflows || !survey->shared || !network->headings) {
        return false;
    }
    memset(network->headings, NO_DIRECTION, size);
    for (int cell = 0; cell < grid_size(grid); cell++) {
        if (grid_is(grid, cell, TERRAIN_ROAD)) {
            network->headings[cell] = (int8_t)letter_direction(grid->cells[cell]);
            network->road_cells++;
        }
    }
    direct_zebras(survey, TURN_NONE);
    direct_zebras(survey, TURN_BACK);
    find_shared_cells(survey, longest_vehicle);
    return true;
}

void survey_destroy(Survey *survey) {
    free(survey->inflows);
    free(survey->shared);
}
