/* behavior = walk: straight ahead in the section's direction. Walkers step round what stands in
 * their way, and keep right of those who come toward them. Out of a corner they take a detour: the
 * shortest way to a cell further ahead. Each gains ground, so it cannot lead round in circles. */
#include "world/people/headings.h"

enum { LOOK_ASIDE = 8 }; /* cells */

/* After standing for PATIENCE frames, a walker looks for a detour once in that many frames: a
 * search takes time. */
enum { PATIENCE = 8, MAX_DETOUR = 24 };

/* A detour that is blocked is kept long enough for others to make way. */
enum { GIVES_UP_AFTER = 2 * HELD_UP_AFTER };

static bool is_on_detour(const Planning *planning, const Person *person) {
    int end = person->memory[DETOUR_END];
    return person->memory[CURRENT_LEG] == LEG_DETOUR && end >= 0 && end < grid_size(planning->grid);
}

static void end_detour(Person *person) {
    if (person->memory[CURRENT_LEG] == LEG_DETOUR) {
        person->memory[CURRENT_LEG] = person->memory[DETOUR_END] = 0;
    }
}

/* Behind another walker it is only queuing, and at an open edge it has arrived. */
static bool faces_obstacle(const Planning *planning, const Person *person) {
    int cell = grid_beside(planning->grid, person->at, (Direction)planning->section->direction);
    return cell != NONE && (!grid_is(planning->grid, cell, TERRAIN_WALKABLE) ||
                            (crowd_has_person(planning->crowd, cell) &&
                             !heading_goal(planning->crowd->headings[cell])));
}

static bool start_field(const Planning *planning, int cell) {
    DistanceField *field = &planning->crowd->field;
    bool ok = field_reset(field, planning->grid, planning->flags.of);
    field->shuns_exits = true;
    return ok && field_add_goal(field, cell);
}

/* Takes the free cell in the line just ahead that is nearest on foot, if any is near enough. */
static bool choose_detour(const Planning *planning, Person *person) {
    DistanceField *field = &planning->crowd->field;
    Point ahead = direction_steps[planning->section->direction];
    Distance shortest = MAX_DETOUR * DISTANCE_STRAIGHT;
    bool ok = start_field(planning, person->cell);
    for (int aside = -MAX_DETOUR; ok && aside <= MAX_DETOUR; aside++) {
        int cell = grid_at_offset(planning->grid, person->at, ahead.x - aside * ahead.y,
                                  ahead.y + aside * ahead.x);
        if (is_open_ground(planning->grid, cell) && !crowd_has_person(planning->crowd, cell)) {
            ok = field_spread(field, shortest);
            if (field->distances[cell] < shortest) {
                shortest = field->distances[cell];
                person->memory[CURRENT_LEG] = LEG_DETOUR;
                person->memory[DETOUR_END] = cell;
            }
        }
    }
    return ok;
}

/* Begins, keeps or ends a detour, and for one that goes on makes Crowd.field lead to its end. */
static bool find_way(const Planning *planning, Person *person) {
    if (!person_may_step(planning, person)) {
        return true;
    }
    if (person->stalled >= PATIENCE && (planning->frame + person->id) % PATIENCE == 0) {
        bool cornered = faces_obstacle(planning, person);
        if (cornered || person->stalled >= GIVES_UP_AFTER) {
            end_detour(person);
        }
        if (cornered && !choose_detour(planning, person)) {
            return false;
        }
    }
    if (!is_on_detour(planning, person) || person->memory[DETOUR_END] == person->cell) {
        end_detour(person);
        return true;
    }
    return start_field(planning, person->memory[DETOUR_END]) &&
           field_reach(&planning->crowd->field, person->cell);
}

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
    return person_random_bits(walker->planning, walker->person) & 1 ? TURN_LEFT : TURN_RIGHT;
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

/* If the section's area is a single row along the way, walkers return to that row. Otherwise dodge
 * after dodge would carry them off it and into some dead end. */
static bool returns_to_own_row(const Walker *walker) {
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

static void go_ahead(const Walker *walker) {
    const Planning *planning = walker->planning;
    Direction ahead = heading_direction(walker->heading);
    int cell = grid_beside(planning->grid, walker->person->at, ahead);
    if (walker_sees_oncoming(walker, walker->person->at)) {
        walker_keep_right(walker);
    } else if (grid_is(planning->grid, cell, TERRAIN_WALKABLE) &&
               !crowd_has_person(planning->crowd, cell)) {
        if (!returns_to_own_row(walker)) {
            person_try_step(planning, walker->person, ahead);
        }
    } else if (cell != NONE && planning->crowd->headings[cell] == walker->heading) {
        overtake(walker);
    } else {
        go_round(walker);
    }
    if (planning->passes && !person_has_step(planning, walker->person)) {
        walker->person->direction = (int8_t)ahead;
    }
}

static bool show_headings(const Planning *planning) {
    Direction ahead = (Direction)planning->section->direction;
    for (size_t i = 0; i < planning->people->count; i++) {
        const Person *person = &planning->people->items[i];
        planning->crowd->headings[person->cell] =
            is_on_detour(planning, person) ? heading_of(ahead, GOAL_DETOUR) : heading_along(ahead);
    }
    return true;
}

static void choose_step(const Planning *planning, Person *person) {
    if (is_on_detour(planning, person)) {
        person_descend(planning, person, &planning->crowd->field);
    } else {
        go_ahead(
            &(Walker){planning, person, heading_along((Direction)planning->section->direction)});
    }
}

static bool plan(const Planning *planning) {
    return plan_ways_and_steps(planning, find_way, choose_step);
}

const Behavior walk_behavior = {
    .name = "walk",
    .label = N_("Walk"),
    .costume = {.color = 0xff3d7dd8U, .shoulders = 0.2F, .hem = 0.04F, .radius = 0.06F},
    .plan = plan,
    .show_headings = show_headings,
    .own_setting = SETTING_DIRECTION,
    .goes_straight = true,
    .passes = true,
};
