/* people.crowding: the fuller the ground beside and ahead of someone, the likelier it is that they
 * hold back for a frame. The rule is the same for every behavior and every plan. */
#include "world/people/steps.h"

enum { SIGHT = 2, BANDS = 10 };

/* The chance of a step in percent, when 0, 1, 2... tenths of the cells in sight are taken. It is
 * fitted to Weidmann's speeds and to the flow through doors; `make validate-people` checks both. */
static const int step_percent[BANDS + 1] = {100, 87, 62, 45, 34, 28, 23, 19, 16, 15, 15};

/* The cell `x` across and `y` down if it is ground in sight, else NONE. The cell halfway there must
 * be open too, or they would see through walls. */
static int cell_in_sight(const Planning *planning, const Person *person, int x, int y) {
    const Grid *grid = planning->grid;
    const Spot *spots = planning->spots.of;
    /* Each half of the way is at most one stride, so between plain spots there is no wrap. */
    int cell = person->cell + y * grid->width + x;
    if ((spots[person->cell + y / 2 * grid->width + x / 2] & SPOT_PLAIN) &&
        (spots[cell] & SPOT_PLAIN)) {
        return cell;
    }
    cell = grid_at_offset(grid, person->at, x, y);
    return grid_is(grid, cell, TERRAIN_WALKABLE) &&
                   grid_is(grid, grid_at_offset(grid, person->at, x / 2, y / 2), TERRAIN_WALKABLE)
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
            int cell = cell_in_sight(planning, person, x, y);
            if (cell != NONE) {
                seen++;
                taken += crowd_has_person(planning->crowd, cell);
            }
        }
    }
    if (taken == 0) {
        return false;
    }
    /* Between two bands the chance lies on a straight line. All is scaled by `seen`. */
    int band = MIN(taken * BANDS / seen, BANDS - 1);
    int beyond = taken * BANDS - band * seen;
    int chance = step_percent[band] * (seen - beyond) + step_percent[band + 1] * beyond;
    uint64_t bits = chance_for(planning->hesitation_key, person->id);
    return (int)random_pick(bits, (uint32_t)(100 * seen)) >= chance;
}
