/* paint, fill and erase put map letters on one cell or in a box. room draws four walls and a door.
 */
#include "world/editing/editing.h"

static bool paint(World *world, const Command *command, Error *error) {
    return paint_stroke(
        world, (Stroke){grid_cell(&world->scenario.grid, command->at), command->letter}, error);
}

/* A zebra only goes onto lanes, so a box can be drawn generously across a road. */
static bool draw_box(Grid *grid, const Command *command, Error *error) {
    (void)error;
    Area area = area_between(command->at, command->course.corners[1]);
    for (Point at = area.low; at.y <= area.high.y; at.y++) {
        for (at.x = area.low.x; at.x <= area.high.x; at.x++) {
            if (command->letter != MAP_ZEBRA || grid_is(grid, grid_cell(grid, at), TERRAIN_LANE)) {
                grid->cells[grid_cell(grid, at)] = command->letter;
            }
        }
    }
    return true;
}

static bool erase(World *world, const Command *command, Error *error) {
    population_clear(world, area_between(command->at, command->course.corners[1]));
    return paint_drawing(world, command, error);
}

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

static bool draw_room(Grid *grid, const Command *command, Error *error) {
    return room_draw(grid, &command->course, error);
}

// clang-format off
const CommandKind paint_command = {
    "paint", "pc", N_("paint takes a cell and one map letter, like paint 3,0 #"),
    NULL, NULL, NULL, paint, CHALLENGE_CHECKS_CELL, KEPT_AS_RESULT};
const CommandKind fill_command = {
    "fill", "ppc", N_("fill takes two corners and one map letter, like fill 3,0 5,2 #"),
    NULL, NULL, draw_box, paint_drawing, CHALLENGE_CHECKS_DRAWING, KEPT_AS_RESULT};
const CommandKind erase_command = {
    "erase", "pp", N_("erase takes two corners, like erase 3,0 5,2"),
    NULL, NULL, draw_box, erase, CHALLENGE_REFUSES, KEPT_AS_RESULT};
const CommandKind room_command = {
    "room", "ppo", N_("room takes two corners and perhaps a door's cell, like room 0,0 9,6 4,6"),
    NULL, check_door, draw_room, paint_drawing, CHALLENGE_CHECKS_DRAWING, KEPT_AS_RESULT};
// clang-format on
