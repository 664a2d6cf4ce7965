/* room: four walls, perhaps with a door. */
#include "world/editing/editing.h"

static bool check_door(const Scenario *scenario, const Command *command, Error *error) {
    const Polyline *plan = &command->course;
    if (!grid_check_point(&scenario->grid, plan->corners[0], error) ||
        !grid_check_point(&scenario->grid, plan->corners[1], error)) {
        return false;
    }
    return plan->count < 3 || room_door_side(plan) != NO_DIRECTION ||
           FAIL(error,
                "the door at %d,%d does not fit; name the first of two cells of a wall, between "
                "its corners",
                plan->corners[2].x, plan->corners[2].y);
}

static bool draw(Grid *grid, const Command *command, Error *error) {
    return room_draw(grid, &command->course, error);
}

// clang-format off
const CommandKind room_command = {
    "room", "ppo", N_("room takes two corners and perhaps a door's cell, like room 0,0 9,6 4,6"),
    NULL, check_door, draw, paint_drawing, CHALLENGE_CHECKS_DRAWING, KEPT_AS_RESULT};
// clang-format on
