/* gridtown route */
#include "cli/command.h"
#include "input/source.h"
#include "output/report.h"
#include "run/models/world.h"
#include "run/session.h"
#include "world/query/trips.h"

#include <stddef.h>

typedef struct RouteOptions {
    Arguments settings;
    bool shortest, json;
} RouteOptions;

static const Option options[] = {
    {"--shortest", NULL, OPTION_FLAG, offsetof(RouteOptions, shortest), 0, 0,
     "the shortest way, in place of the quickest"},
    {"--json", NULL, OPTION_FLAG, offsetof(RouteOptions, json), 0, 0, "print the result as JSON"},
    {"--set", "KEY=VALUE", OPTION_PAIRS, offsetof(RouteOptions, settings), 0, 0,
     "such as zone.school.closed=on; repeatable"},
    {0},
};

static bool load(Simulation *simulation, const char *name, const Arguments *given, Error *error) {
    if (session_scene_of(name) != SCENE_WORLD || session_is_recording(name)) {
        return FAIL(error, "'%s' is no scenario; route needs a .town", name);
    }
    char *text = source_load(name, given->items, given->count, error);
    bool ok = text && setup_set_source(&simulation->setup, name, text, error);
    for (size_t i = 0; ok && i < given->count; i++) {
        ok = setup_add_setting(&simulation->setup, given->items[i], error);
    }
    free(text);
    return ok && simulation_start(simulation, error);
}

static bool print_way(const World *world, const char *from, const char *to,
                      const RouteOptions *chosen, Writer *out, Error *error) {
    WayInfo way;
    if (!query_way(world, from, to, chosen->shortest ? ROUTING_SHORTEST : ROUTING_QUICKEST, &way,
                   NULL, error)) {
        return false;
    }
    if (!way.exists) {
        return FAIL(error, "there is no way for a car from %s to %s", from, to);
    }
    Figures figures = {0};
    figures_number(&figures, "meters", way.meters);
    figures_number(&figures, "seconds", way.seconds);
    if (chosen->json) {
        report_json(out, &figures, NULL);
    } else {
        report_lines(out, &figures);
    }
    return true;
}

static ExitStatus run(char **arguments, Writer *out, Error *error) {
    RouteOptions chosen = {0};
    const char *operands[3] = {NULL};
    ExitStatus status = STATUS_USAGE;
    if (options_parse(options, arguments, &chosen, operands, COUNT_OF(operands), error) &&
        (operands[2] ||
         FAIL(error, "route needs a scenario and two places or cells, like braess home work"))) {
        Simulation simulation = {.model = &world_model, .setup.seed = SEED_UNSET};
        bool ok =
            load(&simulation, operands[0], &chosen.settings, error) &&
            print_way(simulation_world(&simulation), operands[1], operands[2], &chosen, out, error);
        status = ok ? STATUS_DONE : STATUS_FAILED;
        simulation_destroy(&simulation);
    }
    ARRAY_FREE(&chosen.settings);
    return status;
}

const CliCommand route_command = {
    "route", "SCENARIO FROM TO",
    "Prints a car's way on empty streets, between places, cells X,Y or a street map's LAT,LON.",
    options, run};
