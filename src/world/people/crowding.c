/* How a crowd slows people down: in the step that they are about to take, and in the way that they
 * choose. The rule is the same for every behavior and every plan. */
#include "world/people/steps.h"

enum { SIGHT = 2, CELLS_IN_SIGHT = (2 * SIGHT + 1) * (2 * SIGHT + 1), BANDS = 10 };
enum { ALL_TAKEN = 1000 }; /* shares of the ground are in thousandths */

/* The chance of a step in percent, when 0, 1, 2... tenths of the cells in sight are taken. It is
 * fitted to Weidmann's speeds and to the flow through doors; `make validate-people` checks both. */
static const int step_percent[BANDS + 1] = {100, 87, 62, 45, 34, 28, 23, 19, 16, 15, 15};

/* In choosing a way, a frame that is lost in a crowd weighs two of walking; with less, the
 * outside of a bend stays empty. No cell adds more than MAX_DELAY frames, for people would rather
 * queue than go far. Both are fitted, to RiMEA's tests 15 and 11. */
enum { AVERSION = 2, MAX_DELAY = 5 };

/* That chance between two bands, multiplied by `seen` to stay in integers. */
static int step_chance(int taken, int seen) {
    int band = MIN(taken * BANDS / seen, BANDS - 1);
    int beyond = taken * BANDS - band * seen;
    return step_percent[band] * (seen - beyond) + step_percent[band + 1] * beyond;
}

/* The cell `x` across and `y` down if it is ground in sight, else NONE. The cell halfway there must
 * be open too, or they would see through walls. */
static inline int cell_in_sight(const Crowd *crowd, Point at, int x, int y) {
    const Grid *grid = &crowd->scenario->grid;
    const CellFlags *flags = &crowd->flags.of[grid_cell(grid, at)];
    /* Each half of the way is at most one stride, so between plain cells there is no wrap. */
    if ((flags[y / 2 * grid->width + x / 2] & CELL_PLAIN) &&
        (flags[y * grid->width + x] & CELL_PLAIN)) {
        return grid_cell(grid, at) + y * grid->width + x;
    }
    int cell = grid_at_offset(grid, at, x, y);
    return grid_is(grid, cell, TERRAIN_WALKABLE) &&
                   grid_is(grid, grid_at_offset(grid, at, x / 2, y / 2), TERRAIN_WALKABLE)
               ? cell
               : NONE;
}

bool person_hesitates(const Planning *planning, const Person *person, Direction direction) {
    Point aim = direction_steps[direction];
    int seen = 0;
    int taken = 0;
    for (int y = -SIGHT; y <= SIGHT; y++) {
        for (int x = -SIGHT; x <= SIGHT; x++) {
            if (x * aim.x + y * aim.y < 0 || (x == 0 && y == 0)) {
                continue;
            }
            int cell = cell_in_sight(planning->crowd, person->at, x, y);
            if (cell != NONE) {
                seen++;
                taken += crowd_has_person(planning->crowd, cell);
            }
        }
    }
    if (taken == 0) {
        return false;
    }
    int goes = step_chance(taken, seen);
    int waits = 100 * seen - goes;
    /* The wait is in step with the length, or a crowd would be quicker on a slant. */
    if (rules_have(planning->crowd->scenario->rules, RULES_CROWDS_SPREAD)) {
        waits = (int)(waits * step_length(direction) / DISTANCE_STRAIGHT);
    }
    uint64_t bits = chance_for(planning->hesitation_key, person->id);
    return (int)random_pick(bits, (uint32_t)(goes + waits)) >= goes;
}

bool person_has_company(const Crowd *crowd, const Person *person) {
    for (int y = -SIGHT; y <= SIGHT; y++) {
        for (int x = -SIGHT; x <= SIGHT; x++) {
            int cell = cell_in_sight(crowd, person->at, x, y);
            if (cell != NONE && cell != person->cell && crowd_has_person(crowd, cell)) {
                return true;
            }
        }
    }
    return false;
}

/* Shares one person out over the ground in sight of the cell. Until all are in, Routes.delays holds
 * the sum of these shares: the part of the ground around each cell that is taken. */
static bool add_share(Crowd *crowd, int cell) {
    Routes *routes = &crowd->routes;
    CellArray *crowded = &routes->crowded_cells;
    Point at = grid_point(&crowd->scenario->grid, cell);
    int seen[CELLS_IN_SIGHT];
    int count = 0;
    for (int y = -SIGHT; y <= SIGHT; y++) {
        for (int x = -SIGHT; x <= SIGHT; x++) {
            seen[count] = cell_in_sight(crowd, at, x, y);
            count += seen[count] != NONE;
        }
    }
    if (!ARRAY_RESERVE(crowded, crowded->count + CELLS_IN_SIGHT)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        crowded->items[crowded->count] = seen[i];
        crowded->count += routes->delays[seen[i]] == 0;
        routes->delays[seen[i]] += (uint16_t)(ALL_TAKEN / count);
    }
    return true;
}

/* With a chance of p, a step loses (1 - p) / p frames on average. */
static uint16_t delay_among(int taken) {
    const int frame = DISTANCE_STRAIGHT / DELAY_UNIT;
    int chance = step_chance(MIN(taken, ALL_TAKEN), ALL_TAKEN);
    int lost = (100 * ALL_TAKEN - chance) * frame / chance;
    return (uint16_t)MIN(AVERSION * lost, MAX_DELAY * frame);
}

bool routes_renew_delays(Crowd *crowd) {
    Routes *routes = &crowd->routes;
    CellArray *crowded = &routes->crowded_cells;
    while (crowded->count > 0) {
        routes->delays[crowded->items[--crowded->count]] = 0;
    }
    for (size_t i = 0; i < routes->jams.count; i++) {
        if (!add_share(crowd, routes->jams.items[i].cell)) {
            return false;
        }
    }
    for (size_t i = 0; i < crowded->count; i++) {
        routes->delays[crowded->items[i]] = delay_among(routes->delays[crowded->items[i]]);
    }
    routes->delays_map = crowd->scenario->map_fingerprint;
    return true;
}
