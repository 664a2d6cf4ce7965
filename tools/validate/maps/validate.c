/* Prints, as Markdown, how true the routes are on each street map that its arguments name, and how
 * its everyday traffic runs. It fails if a figure is off, or a law is broken in any frame.
 * docs/teachers/validation.md keeps the table. */
#include "atlas.h"

#include "../../../tests/support/laws.h"
#include "input/source.h"
#include "platform/files.h"
#include "platform/writer.h"
#include "world/query/trips.h"

#include <math.h>

enum { ROUTES = 300, MAX_DRAWS = 20 * ROUTES, SEEDS = 10, FRAMES = 3600, LONGEST_WAIT = 300 };
static const double SHORTEST_ROUTE = 200; /* meters */
static const double MEDIAN_ERROR = 0.05;
static const double SHARE_NOT_FOUND = 0.01;

static const char buses[] = "[buses line]\ncount = 5\nstops = all\n[buses roaming]\ncount = 5\n";

/* Call world_destroy either way. */
static bool open_world(World *world, const char *before, const char *town, int seed, Error *error) {
    *world = (World){0};
    Buffer text = {0};
    buffer_print(&text, "%s%s", before, town);
    Scenario scenario = {0};
    bool ok = (!text.failed || FAIL_NO_MEMORY(error)) &&
              scenario_read(&scenario, "map", text.data, error) &&
              scenario_finish(&scenario, error) && world_create(world, &scenario, seed, error) &&
              laws_check_start(world, error);
    scenario_destroy(&scenario);
    buffer_free(&text);
    return ok;
}

/* The errors are shares of the true length. Where the program has found no route, it is INFINITY.
 */
typedef struct Sample {
    double errors[ROUTES];
    int count, missing;
} Sample;

static int compare_doubles(const void *first, const void *second) {
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

static const char *degrees_of(const Atlas *atlas, int node, char text[64]) {
    const OsmElement *at = &atlas->data.elements[OSM_NODE].items[node];
    return text_format(text, 64, "%.7f,%.7f", at->latitude, at->longitude);
}

static bool compare_routes(const World *world, const char *path, Sample *routes, Error *error) {
    Atlas atlas;
    RandomStream random = {1, 0};
    bool ok = atlas_read(&atlas, path, world->scenario.streets.box, error);
    for (int i = 0; ok && atlas.hops.count > 0 && i < MAX_DRAWS && routes->count < ROUTES; i++) {
        int from = atlas.hops.items[random_below(&random, atlas.hops.count)].to;
        int to = atlas.hops.items[random_below(&random, atlas.hops.count)].to;
        ok = atlas_search(&atlas, from, error);
        if (ok && atlas.meters[to] >= SHORTEST_ROUTE && atlas.meters[to] < INFINITY) {
            char ends[2][64];
            WayInfo way = {0};
            ok = query_way(world, degrees_of(&atlas, from, ends[0]),
                           degrees_of(&atlas, to, ends[1]), ROUTING_SHORTEST, &way, NULL, error);
            routes->errors[routes->count++] =
                way.exists ? fabs(way.meters / atlas.meters[to] - 1) : INFINITY;
            routes->missing += !way.exists;
        }
    }
    atlas_destroy(&atlas);
    qsort(routes->errors, (size_t)routes->count, sizeof(double), compare_doubles);
    return ok;
}

/* Over all seeds. */
typedef struct Outcome {
    int64_t longest_wait, arrived, no_route, vehicle_frames;
    int gridlocks;
} Outcome;

static bool run_seeds(const char *before, const char *town, Outcome *outcome, Error *error) {
    bool ok = true;
    for (int seed = 1; ok && seed <= SEEDS; seed++) {
        World world;
        ok = open_world(&world, before, town, seed, error);
        while (ok && world.now.frame < FRAMES) {
            ok = laws_step(&world, error);
        }
        outcome->longest_wait = MAX(outcome->longest_wait, world.traffic.longest_wait);
        outcome->gridlocks += world.traffic.gridlock != NEVER;
        outcome->arrived += world.totals.of[trip_total(ALL_TRIPS, TRIPS_ARRIVED)];
        outcome->no_route += world.totals.of[trip_total(ALL_TRIPS, TRIPS_NO_ROUTE)];
        outcome->vehicle_frames += world.totals.of[TOTAL_VEHICLE_FRAMES];
        world_destroy(&world);
    }
    return ok;
}

static const char *mark(bool holds, int *misses) {
    *misses += !holds;
    return holds ? "" : " **off**";
}

static bool print_routes(Writer *out, const char *path, const char *town, int *misses,
                         Error *error) {
    World world;
    Sample routes = {0};
    bool ok = open_world(&world, "", town, 1, error) &&
              (!path_exists(path) || compare_routes(&world, path, &routes, error));
    world_destroy(&world);
    if (routes.count == 0) {
        writer_print(out, " | | |");
        return ok;
    }
    double median = routes.errors[routes.count / 2];
    writer_print(out, " %.1f%%%s | %.1f%% | %d of %d%s |", 100 * median,
                 mark(median <= MEDIAN_ERROR, misses), 100 * routes.errors[routes.count * 3 / 4],
                 routes.missing, routes.count,
                 mark(routes.missing <= SHARE_NOT_FOUND * routes.count, misses));
    return ok;
}

static bool check_map(Writer *out, const char *path, int *misses, Error *error) {
    char *town = source_load(path, NULL, 0, error);
    Outcome cars = {0};
    Outcome mixed = {0};
    writer_print(out, "| %s |", path_name(path));
    bool ok = town && print_routes(out, path, town, misses, error) &&
              run_seeds("", town, &cars, error) && run_seeds(buses, town, &mixed, error);
    free(town);
    if (ok) {
        int gridlocks = cars.gridlocks + mixed.gridlocks;
        writer_print(out, " %.0f | %lld%s | %lld%s | %lld%s | %d%s |",
                     (double)cars.vehicle_frames / SEEDS / FRAMES, (long long)cars.no_route,
                     mark(cars.arrived > 0, misses), (long long)cars.longest_wait,
                     mark(cars.longest_wait <= LONGEST_WAIT, misses), (long long)mixed.longest_wait,
                     mark(mixed.longest_wait <= LONGEST_WAIT, misses), gridlocks,
                     mark(gridlocks == 0, misses));
    }
    writer_print(out, "\n");
    writer_flush(out);
    return ok;
}

int main(int argc, char **argv) {
    Writer out;
    Error error;
    if (!writer_open(&out, "-", &error)) {
        return EXIT_FAILURE;
    }
    writer_print(&out,
                 "| Map | Error of routes: median | Upper quartile | Not found | Cars | Trips "
                 "without a route | Longest wait | With buses | Gridlocks |\n"
                 "|---|---|---|---|---|---|---|---|---|\n");
    int misses = 0;
    for (int i = 1; i < argc; i++) {
        if (!check_map(&out, argv[i], &misses, &error)) {
            (void)fprintf(stderr, "%s: %s\n", argv[i], error_text(&error));
            misses++;
        }
    }
    return writer_close(&out, &error) && misses == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
