#include "world/scripts/senses.h"

#include "world/scripts/people_dialect.h"

static bool list_exits(const Grid *grid, CellArray *cells) {
    bool ok = true;
    for (int cell = grid_find(grid, MAP_EXIT, 0); ok && cell != NONE;
         cell = grid_find(grid, MAP_EXIT, cell + 1)) {
        ok = ARRAY_PUSH(cells, cell);
    }
    return ok;
}

/* A vehicle is where its front is. */
static bool list_members(const Planning *planning, int section, CellArray *cells) {
    const PersonArray *people = &planning->crowd->groups[section].people;
    const VehicleTable *vehicles = &planning->traffic->fleets[section].vehicles;
    bool ok = ARRAY_RESERVE(cells, people->count + vehicles->count);
    for (size_t i = 0; ok && i < people->count; i++) {
        cells->items[cells->count++] = people->items[i].cell;
    }
    for (size_t i = 0; ok && i < vehicles->count; i++) {
        cells->items[cells->count++] = slot_cell(&planning->traffic->network, vehicles->slot[i]);
    }
    return ok;
}

/* NULL when memory runs out. */
static Target *find_target(const Planning *planning, int label) {
    Crowd *crowd = planning->crowd;
    uint64_t map = crowd->scenario->map_fingerprint;
    Target *target = label == LABEL_EXIT ? &crowd->exits : &crowd->groups[label].target;
    if (!target->is_current || target->map_fingerprint != map) {
        CellArray *cells = &crowd->listed;
        cells->count = 0;
        target->is_current = (label == LABEL_EXIT ? list_exits(planning->grid, cells)
                                                  : list_members(planning, label, cells)) &&
                             target_renew(target, planning->grid, &crowd->flags, map, cells);
    }
    return target->is_current ? target : NULL;
}

/* Across joined edges if that is shorter. */
static int shortest_offset(int offset, int size, bool wraps) {
    return !wraps || 2 * abs(offset) <= size ? offset : offset - (offset > 0 ? size : -size);
}

/* For each direction, how well it agrees with the straight line to `goal`: the dot product, with
 * all steps brought to the same length. */
static void rate_directions(const Grid *grid, Point from, Point goal, int64_t *ratings) {
    int64_t x = shortest_offset(goal.x - from.x, grid->width, grid->wrap & WRAP_X);
    int64_t y = shortest_offset(goal.y - from.y, grid->height, grid->wrap & WRAP_Y);
    for (Direction direction = EAST; direction <= NORTHEAST; direction++) {
        Point step = direction_steps[direction];
        ratings[direction] = (x * step.x + y * step.y) * (direction <= NORTH ? 1414 : 1000);
    }
}

/* The one in `set` with the highest rating times `sign`; chance breaks a tie. */
static Direction best_direction(const Planning *planning, const Person *person, unsigned set,
                                const int64_t *ratings, int sign) {
    unsigned best = 0;
    int64_t highest = INT64_MIN;
    for (Direction direction = EAST; direction <= NORTHEAST; direction++) {
        int64_t rating = sign * ratings[direction];
        if (set >> direction & 1 && rating >= highest) {
            best = (rating > highest ? 0 : best) | 1U << direction;
            highest = rating;
        }
    }
    return best ? pick_direction(best, person_random_bits(planning, person)) : NO_DIRECTION;
}

/* Of the steps that shorten the way, a free one if there is any, and of those the straightest. */
static Direction toward(const Planning *planning, const Person *person, const Target *target,
                        Way way) {
    const Grid *grid = planning->grid;
    int64_t ratings[ALL_DIRECTIONS];
    rate_directions(grid, person->at, grid_point(grid, way.goal), ratings);
    unsigned nearer = 0;
    unsigned open = 0;
    for (Direction direction = EAST; direction <= NORTHEAST; direction++) {
        int next = grid_beside(grid, person->at, direction);
        if (next == NONE || target_way(target, next, person->cell).cells != way.cells - 1) {
            continue;
        }
        bool is_open = person_open_target(planning, person, direction) != NONE;
        if (is_open || next == way.goal || walk_target(grid, person->at, direction) != NONE) {
            nearer |= 1U << direction;
            open |= (unsigned)is_open << direction;
        }
    }
    return best_direction(planning, person, open ? open : nearer, ratings, 1);
}

/* The free step that leads away most directly. Sideways will do, as along a wall. */
static Direction away(const Planning *planning, const Person *person, Way way) {
    int64_t ratings[ALL_DIRECTIONS];
    rate_directions(planning->grid, person->at, grid_point(planning->grid, way.goal), ratings);
    unsigned open = 0;
    for (Direction direction = EAST; direction <= NORTHEAST; direction++) {
        if (ratings[direction] <= 0 && person_open_target(planning, person, direction) != NONE) {
            open |= 1U << direction;
        }
    }
    return best_direction(planning, person, open, ratings, -1);
}

static bool sense_label(const Planning *planning, const Person *person, const ScriptAction *sense,
                        int64_t *value, Error *error) {
    Target *target = find_target(planning, (int)sense->arguments[0]);
    if (!target || (sense->id != PERSON_NEAR && !target_search(target, person->cell))) {
        return FAIL_NO_MEMORY(error);
    }
    if (sense->id == PERSON_NEAR) {
        *value = target_count_near(target, person->at, MAX(sense->arguments[1], 0));
        return true;
    }
    Way way = target_way(target, person->cell, person->cell);
    *value = sense->id == PERSON_DISTANCE ? (way.cells ? way.cells - 1 : NO_WAY)
             : way.cells == 0             ? 0
             : sense->id == PERSON_TOWARD ? 1 + toward(planning, person, target, way)
                                          : 1 + away(planning, person, way);
    return true;
}

bool person_sense(const Planning *planning, const Person *person, const ScriptAction *sense,
                  int64_t *value, Error *error) {
    if (sense->id == PERSON_X || sense->id == PERSON_Y) {
        *value = sense->id == PERSON_X ? person->at.x : person->at.y;
        return true;
    }
    if (sense->id != PERSON_FREE && sense->id != PERSON_MARKED) {
        return sense_label(planning, person, sense, value, error);
    }
    Direction direction;
    if (!read_direction(sense->arguments[0], &direction, error)) {
        return false;
    }
    bool is_here = direction == NO_DIRECTION;
    if (sense->id == PERSON_FREE) {
        *value = !is_here && person_open_target(planning, person, direction) != NONE;
    } else {
        *value =
            marks_at(&planning->crowd->marks,
                     is_here ? person->cell : grid_beside(planning->grid, person->at, direction));
    }
    return true;
}
