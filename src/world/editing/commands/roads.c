/* road and lane draw a two-way road or a one-way lane, straight or with one bend. street and oneway
 * do the same, and also join it to the roundabouts that it meets or closes. roundabout makes one.
 */
#include "world/editing/editing.h"

/* A road's legs run across and down by turns. */
static bool check_course(const Command *command, Error *error) {
    const Point *at = command->course.corners;
    for (int i = 1; i < command->course.count; i++) {
        bool across = at[i].y == at[i - 1].y;
        if (across == (at[i].x == at[i - 1].x) || (i > 1 && across == (at[0].y == at[1].y))) {
            return FAIL(error,
                        "a road cannot go on from %d,%d to %d,%d; it runs straight across or "
                        "down, and turns at each corner",
                        at[i - 1].x, at[i - 1].y, at[i].x, at[i].y);
        }
    }
    return true;
}

/* A road also covers the cells to the right of and below its course. */
static bool check_width(const Scenario *scenario, const Command *command, Error *error) {
    bool ok = true;
    for (int i = 0; ok && i < command->course.count; i++) {
        Point at = command->course.corners[i];
        ok = grid_check_point(&scenario->grid, at, error) &&
             grid_check_point(&scenario->grid, (Point){at.x + 1, at.y + 1}, error);
    }
    return ok;
}

static bool draw_road(Grid *grid, const Command *command, Error *error) {
    bool two_way = command->kind == &road_command || command->kind == &street_command;
    return roadwork_draw(grid, &command->course, two_way, error);
}

static bool check_room(const Scenario *scenario, const Command *command, Error *error) {
    const Grid *grid = &scenario->grid;
    Point at = command->at;
    return grid_check_point(grid, at, error) &&
           ((grid_contains(grid, roundabout_area(at).low) &&
             grid_contains(grid, roundabout_area(at).high)) ||
            FAIL(error, "a roundabout at %d,%d would reach over the map's edge; move it inward",
                 at.x, at.y));
}

static bool draw_roundabout(Grid *grid, const Command *command, Error *error) {
    (void)error;
    roundabout_draw(grid, roundabout_area(command->at));
    return true;
}

static bool draw_joined(Grid *grid, const Command *command, Error *error) {
    bool ok = draw_road(grid, command, error);
    roundabouts_join(grid, &command->course);
    return ok;
}

/* The box round the road cells that the command takes away; `any` stays false if there are none. */
static bool find_islands(const World *world, const Command *command, Area *box, bool *any,
                         Error *error) {
    const Grid *grid = &world->scenario.grid;
    Grid drawn = {0};
    bool ok = grid_copy(&drawn, grid, error) && command->kind->draw(&drawn, command, error);
    for (int cell = NONE; ok && (cell = paint_next_difference(grid, &drawn, cell)) != NONE;) {
        if (grid_is(grid, cell, TERRAIN_ROAD) && !grid_is(&drawn, cell, TERRAIN_ROAD)) {
            Point at = grid_point(grid, cell);
            *box = area_including(*any ? *box : (Area){at, at}, at);
            *any = true;
        }
    }
    grid_destroy(&drawn);
    return ok;
}

/* A vehicle on a new island could never leave it. So those on and near it start anew elsewhere,
 * which keeps the numbers the same for a fair comparison. */
static bool rebuild(World *world, const Command *command, Error *error) {
    int cars = population_count(world, SECTION_CARS);
    int buses = population_count(world, SECTION_BUSES);
    Area box = {0};
    bool any = false;
    if (!find_islands(world, command, &box, &any, error)) {
        return false;
    }
    if (any) {
        population_clear_vehicles(world, area_grown(box, 2));
    }
    return paint_drawing(world, command, error) &&
           population_resize(world, SECTION_BUSES, buses, error) &&
           population_resize(world, SECTION_CARS, cars, error);
}

// clang-format off
const CommandKind road_command = {
    "road", "ppo", N_("road takes two or three cells, like road 0,4 9,4 9,12"),
    check_course, check_width, draw_road, paint_drawing, CHALLENGE_CHECKS_DRAWING,
    KEPT_AS_RESULT};
const CommandKind lane_command = {
    "lane", "ppo", N_("lane takes two or three cells, like lane 0,4 9,4 9,12"),
    check_course, NULL, draw_road, paint_drawing, CHALLENGE_CHECKS_DRAWING, KEPT_AS_RESULT};
const CommandKind roundabout_command = {
    "roundabout", "p", N_("roundabout takes the top left cell of a junction, like roundabout 8,6"),
    NULL, check_room, draw_roundabout, rebuild, CHALLENGE_CHECKS_DRAWING, KEPT_AS_RESULT};
const CommandKind street_command = {
    "street", "ppo", N_("street takes two or three cells, like street 0,4 9,4 9,12"),
    check_course, check_width, draw_joined, rebuild, CHALLENGE_CHECKS_DRAWING,
    KEPT_AS_RESULT};
const CommandKind oneway_command = {
    "oneway", "ppo", N_("oneway takes two or three cells, like oneway 0,4 9,4 9,12"),
    check_course, NULL, draw_joined, rebuild, CHALLENGE_CHECKS_DRAWING, KEPT_AS_RESULT};
// clang-format on
