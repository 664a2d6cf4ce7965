#include "world/people/detour.h"

#include "world/people/headings.h"

/* Who has stood for PATIENCE frames looks for a way once in as many, since a search takes time. */
enum { PATIENCE = 8, LONGEST_DETOUR = 24 };

/* A detour that is blocked is kept long enough for others to make way. */
enum { GIVES_UP_AFTER = 2 * HELD_UP_AFTER };

/* Behind another walker it is only queueing, and at an open edge it has arrived. */
static bool faces_obstacle(const Planning *planning, const Person *person) {
    int cell = grid_beside(planning->grid, person->at, (Direction)planning->section->direction);
    return cell != NONE && (!grid_is(planning->grid, cell, TERRAIN_WALKABLE) ||
                            (crowd_has_person(planning->crowd, cell) &&
                             !heading_goal(planning->crowd->headings[cell])));
}

static bool start_field(const Planning *planning, int cell) {
    Field *field = &planning->crowd->field;
    bool ok = field_reset(field, planning->grid, planning->spots.of);
    field->shuns_exits = true;
    return ok && field_add_goal(field, cell);
}

/* Takes the free cell in the line just ahead that is nearest on foot, if any is near enough. */
static bool choose_detour(const Planning *planning, Person *person) {
    Field *field = &planning->crowd->field;
    Point ahead = direction_steps[planning->section->direction];
    Distance shortest = LONGEST_DETOUR * DISTANCE_STRAIGHT;
    bool ok = start_field(planning, person->cell);
    for (int aside = -LONGEST_DETOUR; ok && aside <= LONGEST_DETOUR; aside++) {
        int cell = grid_at_offset(planning->grid, person->at, ahead.x - aside * ahead.y,
                                  ahead.y + aside * ahead.x);
        if (is_open_ground(planning->grid, cell) && !crowd_has_person(planning->crowd, cell)) {
            ok = field_spread(field, shortest);
            if (field->distances[cell] < shortest) {
                shortest = field->distances[cell];
                person->leg = LEG_DETOUR;
                person->detour_end = cell;
            }
        }
    }
    return ok;
}

bool detour_plan(const Planning *planning, Person *person) {
    if (person->stalled >= PATIENCE && (planning->frame + person->id) % PATIENCE == 0) {
        bool cornered = faces_obstacle(planning, person);
        if (cornered || person->stalled >= GIVES_UP_AFTER) {
            person_end_detour(person);
        }
        if (cornered && !choose_detour(planning, person)) {
            return false;
        }
    }
    if (person->leg != LEG_DETOUR || person->detour_end == person->cell) {
        person_end_detour(person);
        return true;
    }
    Field *field = &planning->crowd->field;
    if (!start_field(planning, person->detour_end) || !field_reach(field, person->cell)) {
        return false;
    }
    person_descend(planning, person, field);
    return true;
}
