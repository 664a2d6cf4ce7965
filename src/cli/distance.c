/* gridtown distance */
#include "cli/command.h"
#include "input/source.h"
#include "run/session.h"
#include "world/query/query.h"
#include "world/scenario/scenario.h"

#include <math.h>

static const Option options[] = {
    {"--set", "KEY=VALUE", OPTION_PAIRS, 0, 0, 0,
     "such as world.wrap or world.pixels_per_cell; repeatable"},
    {0},
};

static bool load(Scenario *scenario, const char *name, const Arguments *settings, Error *error) {
    if (session_scene_of(name) != SCENE_WORLD || session_is_recording(name)) {
        return FAIL(error, "'%s' is no scenario; distance needs a .town, .map or .png", name);
    }
    char *text = source_load(name, settings->items, settings->count, error);
    bool ok = text && scenario_read(scenario, name, text, error);
    for (size_t i = 0; ok && i < settings->count; i++) {
        ok = scenario_override(scenario, settings->items[i], error);
    }
    free(text);
    return ok && scenario_finish(scenario, error);
}

static bool check_walkable(const Grid *grid, Point point, Error *error) {
    return grid_check_point(grid, point, error) &&
           (grid_is(grid, grid_cell(grid, point), TERRAIN_WALKABLE) ||
            FAIL(error, "the map has '%c' at %d,%d; choose a cell that people can walk on",
                 grid->cells[grid_cell(grid, point)], point.x, point.y));
}

static bool print_distance(const Grid *grid, Point from, Point to, Writer *out, Error *error) {
    if (!check_walkable(grid, from, error) || !check_walkable(grid, to, error)) {
        return false;
    }
    double cells;
    if (!query_walking_distance(grid, grid_cell(grid, from), grid_cell(grid, to), &cells)) {
        return FAIL_NO_MEMORY(error);
    }
    if (isinf(cells)) {
        return FAIL(error, "there is no way from %d,%d to %d,%d", from.x, from.y, to.x, to.y);
    }
    writer_print(out, "%.6f\n", cells);
    return true;
}

static ExitStatus run(char **arguments, Writer *out, Error *error) {
    Arguments settings = {0};
    const char *operands[3] = {NULL};
    Point from;
    Point to;
    ExitStatus status = STATUS_USAGE;
    if (options_parse(options, arguments, &settings, operands, COUNT_OF(operands), error) &&
        (operands[2] ||
         FAIL(error, "distance needs a scenario and two cells, like school 2,2 9,4")) &&
        point_parse(operands[1], &from, error) && point_parse(operands[2], &to, error)) {
        Scenario scenario = {0};
        bool ok = load(&scenario, operands[0], &settings, error) &&
                  print_distance(&scenario.grid, from, to, out, error);
        status = ok ? STATUS_DONE : STATUS_FAILED;
        scenario_destroy(&scenario);
    }
    ARRAY_FREE(&settings);
    return status;
}

const CliCommand distance_command = {"distance", "SCENARIO X,Y X,Y",
                                     "Prints the walking distance between two cells, in cells.",
                                     options, run};
