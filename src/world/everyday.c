/* What a map can take depends on its banned turns, on which nodes make one junction, on the room
 * between lights and on more. No formula knows all that, so the traffic is tried out. */
#include "world/everyday.h"

#include "world/streetmap/demand.h"
#include "world/world.h"

enum { WARM_UP = 500, MEASURED = 250, MAX_TRIALS = 8 };

/* A trial has so many times the traffic, to leave room for buses and bad luck. */
#define RESERVE 1.5

/* It has jammed if a trip stands for more frames than this, on average. */
#define LONG_STAND 90.0

#define STEP_DOWN 0.8

/* The usual rate of 100 km of streets. A trial on more would make the map slow to open. */
#define LARGEST_TRIED 1.4

static bool run_until(World *world, int frame, Error *error) {
    bool ok = true;
    while (ok && world->now.frame < frame) {
        ok = world_step(world, error);
    }
    return ok;
}

/* False when memory runs out. A map that cannot be run does not jam; opening it will say why. */
static bool run_trial(const char *streets, bool keeps_left, double rate, bool *jams) {
    Buffer text = {0};
    buffer_print(&text, "[world]\ndrive_on = %s\n[trips]\nrate = %.3f\n" EVERYDAY_SETTINGS "%s",
                 keeps_left ? "left" : "right", rate, streets);
    Scenario scenario = {0};
    World world = {0};
    Error error = {0};
    bool ok = (!text.failed || FAIL_NO_MEMORY(&error)) &&
              scenario_read(&scenario, "trial", text.data, &error) &&
              scenario_finish(&scenario, &error) && world_create(&world, &scenario, 1, &error) &&
              run_until(&world, WARM_UP, &error);
    int64_t before = world.totals.of[TOTAL_STOPPED_FRAMES];
    ok = ok && run_until(&world, WARM_UP + MEASURED, &error);
    double stood = (double)(world.totals.of[TOTAL_STOPPED_FRAMES] - before);
    world_destroy(&world);
    scenario_destroy(&scenario);
    buffer_free(&text);
    *jams = ok && stood > LONG_STAND * rate * MEASURED;
    return ok || error.kind != ERROR_NO_MEMORY;
}

bool everyday_rate(const StreetMap *map, bool keeps_left, double *rate) {
    bool ok = street_map_estimate_rate(map, rate);
    if (!ok || street_map_usual_rate(map) > LARGEST_TRIED) {
        return ok;
    }
    Buffer streets = {0};
    street_map_print(map, &streets);
    bool jams = true;
    for (int trial = 0; ok && jams && trial < MAX_TRIALS; trial++) {
        ok = !streets.failed && run_trial(streets.data, keeps_left, RESERVE * *rate, &jams);
        *rate *= jams ? STEP_DOWN : 1;
    }
    buffer_free(&streets);
    *rate = MAX(*rate, 0.01);
    return ok;
}
