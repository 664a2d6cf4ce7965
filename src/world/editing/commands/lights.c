/* lights puts up or takes down a junction's lights, and switch changes them by hand. */
#include "world/traffic/lights/lights.h"
#include "world/editing/editing.h"

/* A flood fill that gives the whole junction the command's letter. */
static bool mark_junction(Grid *grid, const Command *command, Error *error) {
    ARRAY(int) open = {0};
    bool ok = ARRAY_PUSH(&open, grid_cell(grid, command->at));
    while (ok && open.count > 0) {
        int cell = open.items[--open.count];
        if (grid_is(grid, cell, TERRAIN_JUNCTION) && grid->cells[cell] != command->letter) {
            grid->cells[cell] = command->letter;
            for (Direction way = EAST; ok && way <= NORTH; way++) {
                ok = ARRAY_PUSH(&open, grid_neighbor(grid, cell, way));
            }
        }
    }
    ARRAY_FREE(&open);
    return ok || FAIL_NO_MEMORY(error);
}

static bool end_green(World *world, const Command *command, Error *error) {
    (void)error;
    lights_end_green(&world->traffic, network_junction_cell_at(&world->traffic.network,
                                                               &world->scenario.grid, command->at));
    return true;
}

// clang-format off
const CommandKind lights_command = {
    "lights", "ps", N_("lights takes a cell and on or off, like lights 8,6 on"),
    NULL, NULL, mark_junction, paint_drawing, CHALLENGE_CHECKS_DRAWING, KEPT_AS_RESULT};
const CommandKind switch_command = {
    "switch", "p", N_("switch takes a cell of a junction, like switch 8,6"),
    NULL, NULL, NULL, end_green, CHALLENGE_REFUSES, KEPT_NEVER};
// clang-format on
