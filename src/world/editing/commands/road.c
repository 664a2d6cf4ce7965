/* road and lane: a two-way road or a one-way lane, straight or with one bend. */
#include "world/editing/editing.h"

/* A road's legs run across and down by turns. */
bool roadwork_check_course(const Command *command, Error *error) {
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
bool roadwork_check_width(const Scenario *scenario, const Command *command, Error *error) {
    bool ok = true;
    for (int i = 0; ok && i < command->course.count; i++) {
        Point at = command->course.corners[i];
        ok = grid_check_point(&scenario->grid, at, error) &&
             grid_check_point(&scenario->grid, (Point){at.x + 1, at.y + 1}, error);
    }
    return ok;
}

static bool draw(Grid *grid, const Command *command, Error *error) {
    return roadwork_draw(grid, &command->course, command->kind == &road_command, error);
}

// clang-format off
const CommandKind road_command = {
    "road", "ppo", N_("road takes two or three cells, like road 0,4 9,4 9,12"),
    roadwork_check_course, roadwork_check_width, draw, paint_drawing, CHALLENGE_CHECKS_DRAWING,
    KEPT_AS_RESULT};
const CommandKind lane_command = {
    "lane", "ppo", N_("lane takes two or three cells, like lane 0,4 9,4 9,12"),
    roadwork_check_course, NULL, draw, paint_drawing, CHALLENGE_CHECKS_DRAWING, KEPT_AS_RESULT};
// clang-format on
