/* For sumo_map.sh: runs the everyday traffic of a street map, and prints the processor time of its
 * frames and the mean number of cars. The same trips go to a file, for SUMO. */
#include "input/source.h"
#include "platform/writer.h"
#include "run/models/world.h"
#include "run/simulation.h"
#include "world/query/cells.h"
#include "world/query/trips.h"
#include "world/streetmap/shapes.h"

#include "plain.h"

#include <math.h>

enum { ROUNDS = 5, FRAMES = 2000 };

static void write_place(Writer *out, const World *world, const char *key, int cell) {
    const StreetMap *map = &world->scenario.streets;
    Pose pose = query_cell(world, cell).pose;
    Vector size = vector_times(vector_of(map->size), 1 / STREET_CELL_METERS);
    writer_print(out, " %s=\"%.7f,%.7f\"", key,
                 map->box.west + (map->box.east - map->box.west) * pose.x / size.x,
                 map->box.north - (map->box.north - map->box.south) * pose.y / size.y);
}

/* The cars that have set out in the last frame. */
static bool write_trips(Writer *out, const World *world, int first_id, Error *error) {
    CellArray route = {0};
    bool ok = true;
    for (int section = 0; section < (int)world->scenario.sections.count; section++) {
        for (int i = 0; ok && i < query_counts(world, section).on_map; i++) {
            ActorInfo car = query_actor(world, section, i);
            route.count = 0;
            ok = car.id < first_id || query_route_ahead(world, &car, &route) ||
                 FAIL_NO_MEMORY(error);
            if (ok && route.count > 0) {
                writer_print(out, "<trip id=\"%d\" depart=\"%lld\" departLane=\"best\"", car.id,
                             (long long)world->now.frame);
                write_place(out, world, "fromLonLat", car.cell);
                write_place(out, world, "toLonLat", route.items[route.count - 1]);
                writer_print(out, "/>\n");
            }
        }
    }
    ARRAY_FREE(&route);
    return ok;
}

typedef struct Timing {
    double seconds, cars;
} Timing;

/* `trips` may be NULL. */
static bool run(const char *town, Writer *trips, Timing *timing, Error *error) {
    Simulation simulation = {.model = &world_model, .setup.seed = 1};
    bool ok = setup_set_source(&simulation.setup, "map", town, error) &&
              simulation_start(&simulation, error);
    const WorldState *state = simulation.state;
    double start = cpu_seconds();
    while (ok && simulation.frame < FRAMES) {
        int first_id = state->world.next_id;
        ok = simulation_step(&simulation, error) &&
             (!trips || write_trips(trips, &state->world, first_id, error));
    }
    if (ok) {
        timing->seconds = MIN(timing->seconds, cpu_seconds() - start);
        timing->cars = (double)state->world.totals.of[TOTAL_VEHICLE_FRAMES] / FRAMES;
    }
    simulation_destroy(&simulation);
    return ok;
}

int main(int argc, char **argv) {
    Writer trips;
    Error error;
    if (argc != 3 || !writer_open(&trips, argv[2], &error)) {
        return EXIT_FAILURE;
    }
    Timing timing = {INFINITY, 0};
    char *town = source_load(argv[1], NULL, 0, &error);
    bool ok = town != NULL;
    writer_print(&trips, "<routes>\n");
    for (int round = 0; ok && round <= ROUNDS; round++) { /* the first is slowed by writing */
        ok = run(town, round == 0 ? &trips : NULL, &timing, &error);
    }
    writer_print(&trips, "</routes>\n");
    free(town);
    if (!writer_close(&trips, &error) || !ok) {
        (void)fprintf(stderr, "%s\n", error_text(&error));
        return EXIT_FAILURE;
    }
    return printf("%f %.0f\n", timing.seconds, timing.cars) > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
