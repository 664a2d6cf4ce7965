/* behavior = walk: straight ahead in the section's direction. Walkers step round what stands in
 * their way, and keep right of those who come toward them. */
#include "world/people/detour.h"
#include "world/people/headings.h"

enum { LOOK_ASIDE = 8 };

static bool is_free(const Walker *walker, Point *point, Turn turn) {
    return walker_probe(walker, point, turn) &&
           !crowd_has_person(walker->planning->crowd, grid_cell(walker->planning->grid, *point));
}

/* How many cells to one side a free cell lies ahead, or more than LOOK_ASIDE if none does. */
static int cells_to_opening(const Walker *walker, Turn side) {
    Point point = walker->person->at;
    for (int cells = 1; cells <= LOOK_ASIDE && is_free(walker, &point, side); cells++) {
        Point ahead = point;
        if (is_free(walker, &ahead, TURN_NONE)) {
            return cells;
        }
    }
    return LOOK_ASIDE + 1;
}

static Turn either_side(const Walker *walker) {
    return chance_for(walker->planning->key, walker->person->id) & 1 ? TURN_LEFT : TURN_RIGHT;
}

static void go_round(const Walker *walker) {
    int left = cells_to_opening(walker, TURN_LEFT);
    int right = cells_to_opening(walker, TURN_RIGHT);
    Turn side = left == right ? either_side(walker) : left < right ? TURN_LEFT : TURN_RIGHT;
    if (MIN(left, right) <= LOOK_ASIDE && !walker_slants(walker, side)) {
        walker_steps(walker, side);
    }
}

/* Passes the one in front where there is room, but not in the oncoming lane. */
static void overtake(const Walker *walker) {
    Turn side = either_side(walker);
    Point beside;
    if (walker_has_row(walker, side, &beside) && !walker_sees_oncoming(walker, beside)) {
        walker_slants(walker, side);
    }
}

/* An area that is one row along the way is a track. Without this, dodge after dodge would carry a
 * walker off it and into some dead end. */
static bool heads_back_to_track(const Walker *walker) {
    const Section *section = walker->planning->section;
    Point right = direction_steps[walker_turned(walker, TURN_RIGHT)];
    Area area = section->area;
    if (!section_has(section, SETTING_AREA) ||
        (right.x ? area.low.x != area.high.x : area.low.y != area.high.y)) {
        return false;
    }
    Point at = walker->person->at;
    int rows = (area.low.x - at.x) * right.x + (area.low.y - at.y) * right.y;
    Turn side = rows > 0 ? TURN_RIGHT : TURN_LEFT;
    Point beside;
    return rows != 0 && walker_has_row(walker, side, &beside) &&
           !walker_sees_oncoming(walker, beside) && walker_slants(walker, side);
}

static void choose_step(const Walker *walker) {
    const Planning *planning = walker->planning;
    Direction ahead = heading_direction(walker->heading);
    int cell = grid_beside(planning->grid, walker->person->at, ahead);
    if (walker_sees_oncoming(walker, walker->person->at)) {
        walker_keep_right(walker);
    } else if (grid_is(planning->grid, cell, TERRAIN_WALKABLE) &&
               !crowd_has_person(planning->crowd, cell)) {
        if (!heads_back_to_track(walker)) {
            person_try_step(planning, walker->person, ahead);
        }
    } else if (cell != NONE && planning->crowd->headings[cell] == walker->heading) {
        overtake(walker);
    } else {
        go_round(walker);
    }
}

static bool show_headings(const Planning *planning) {
    Direction ahead = (Direction)planning->section->direction;
    for (size_t i = 0; i < planning->people->count; i++) {
        const Person *person = &planning->people->items[i];
        planning->crowd->headings[person->cell] =
            person->leg == LEG_DETOUR ? heading_of(ahead, GOAL_DETOUR) : heading_along(ahead);
    }
    return true;
}

static bool plan(const Planning *planning) {
    Heading heading = heading_along((Direction)planning->section->direction);
    for (size_t i = 0; i < planning->people->count; i++) {
        Person *person = &planning->people->items[i];
        if (person->holds_back || !person_is_ready(planning, person)) {
            continue;
        }
        if (!detour_plan(planning, person)) {
            return false;
        }
        if (person->leg != LEG_DETOUR) {
            choose_step(&(Walker){planning, person, heading});
        }
    }
    return true;
}

const Behavior walk_behavior = {
    .name = "walk",
    .label = N_("Walk"),
    .costume = {.color = 0xff3d7dd8U, .shoulders = 0.2F, .hem = 0.04F, .radius = 0.06F},
    .plan = plan,
    .show_headings = show_headings,
    .own_setting = SETTING_DIRECTION,
    .goes_straight = true,
};
