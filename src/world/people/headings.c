#include "world/people/headings.h"

enum { LOOK_AHEAD = 12, BACKS_OFF_ONE_IN = 2, FRAMES_PER_ORDER = 512 };

bool heading_goes_first(const Planning *planning, Heading own, Heading other) {
    uint64_t key = random_key(planning->order_key, (uint64_t)(planning->frame / FRAMES_PER_ORDER));
    return chance_for(key, heading_goal(own)) < chance_for(key, heading_goal(other));
}

/* Rows end at the map's edge even where it wraps, or two crowds could keep right of each other for
 * ever. */
bool walker_has_row(const Walker *walker, Turn side, Point *beside) {
    Grid unwrapped = *walker->planning->grid;
    unwrapped.wrap = WRAP_NONE;
    *beside = walker->person->at;
    return grid_move(&unwrapped, beside, walker_turned(walker, side)) &&
           grid_is(&unwrapped, grid_cell(&unwrapped, *beside), TERRAIN_WALKABLE);
}

bool walker_nears_gap(const Walker *walker, Point point, int cells) {
    do {
        Point left = point;
        Point right = point;
        if (!walker_probe(walker, &left, TURN_LEFT) && !walker_probe(walker, &right, TURN_RIGHT)) {
            return true;
        }
    } while (cells-- > 0 && walker_probe(walker, &point, TURN_NONE));
    return false;
}

bool walker_sees_oncoming(const Walker *walker, Point point) {
    const Planning *planning = walker->planning;
    const Point start = point;
    for (int gap = 1; gap <= LOOK_AHEAD && walker_probe(walker, &point, TURN_NONE); gap++) {
        Heading other = planning->crowd->headings[grid_cell(planning->grid, point)];
        if (headings_oppose(walker->heading, other)) {
            return !walker_nears_gap(walker, start, gap) ||
                   !heading_goes_first(planning, walker->heading, other);
        }
    }
    return false;
}

/* Nobody dodges into an exit. */
static bool takes(const Walker *walker, Direction direction) {
    int cell = person_open_target(walker->planning, walker->person, direction);
    bool open = cell != NONE && walker->planning->grid->cells[cell] != MAP_EXIT;
    if (open) {
        person_try_step(walker->planning, walker->person, direction);
    }
    return open;
}

bool walker_steps(const Walker *walker, Turn side) {
    return takes(walker, walker_turned(walker, side));
}

/* A diagonal lies between the straight direction of the same number and the next one. */
bool walker_slants(const Walker *walker, Turn side) {
    Direction first = walker_turned(walker, side == TURN_RIGHT ? TURN_NONE : TURN_LEFT);
    return takes(walker, (Direction)(SOUTHEAST + first));
}

void walker_keep_right(const Walker *walker) {
    const Planning *planning = walker->planning;
    Point beside;
    if (!walker_has_row(walker, TURN_RIGHT, &beside)) {
        person_try_step(planning, walker->person, walker_turned(walker, TURN_NONE));
    } else if (!walker_slants(walker, TURN_RIGHT) && !walker_steps(walker, TURN_RIGHT) &&
               random_pick(person_random_bits(planning, walker->person), BACKS_OFF_ONE_IN) == 0) {
        /* Pressing on would pack both crowds so tightly that nobody could move over any more. */
        walker_steps(walker, TURN_BACK);
    }
}
