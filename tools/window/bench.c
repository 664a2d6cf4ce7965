/* The window's work without the window: pictures at 1280 by 720, and seeking after long play.
 * Times are the processor's, so other programs disturb them little.
 *
 * `bench SCENARIO FRAMES` only hurries to that frame as the page does, for tools/web/bench.js. */
#include "app/app.h"
#include "world/world.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { PICTURES = 120, SEEKS = 200, HOUR = 3600 };

static const char crowd[] = "[people]\ncount = 100000\nbehavior = wander\n"
                            "[generate]\nkind = field\nwidth = 1000\nheight = 1000\n";

typedef struct Timing {
    double total, worst;
    int count;
} Timing;

static void note(Timing *timing, clock_t start) {
    double milliseconds = 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC;
    *timing =
        (Timing){timing->total + milliseconds, MAX(timing->worst, milliseconds), timing->count + 1};
}

static bool report(const char *what, Timing timing, Error *error) {
    return printf("%-44s mean %6.2f ms, worst %6.2f ms\n", what, timing.total / timing.count,
                  timing.worst) > 0 ||
           FAIL(error, "cannot print");
}

/* Each picture follows a 60th of a second at the fastest speed, and `action` or its opposite. */
static bool time_pictures(App *app, const char *what, Action action, Action opposite,
                          Error *error) {
    Timing timing = {0};
    Tick tick = {.width = 1280, .height = 720, .must_draw = true};
    app_top(app)->pace = (Pace){.running = true, .speed = SPEED_FAST};
    bool ok = app_tick(app, &tick, error);
    for (int i = 0; ok && i < PICTURES; i++) {
        clock_t start = clock();
        app_act(app, i / 4 % 2 ? opposite : action);
        tick.seconds = 1.0 / 60;
        ok = app_tick(app, &tick, error);
        note(&timing, start);
    }
    return ok && report(what, timing, error);
}

static bool time_seeks(Scene *scene, Error *error) {
    Simulation *simulation = scene->simulation;
    int64_t end = (int64_t)(scene->type->rates[SPEED_FAST] * HOUR);
    bool ok = true;
    while (ok && simulation->frame < end) {
        ok = simulation_step(simulation, error);
    }
    Timing timing = {0};
    for (uint64_t i = 0; ok && i < SEEKS; i++) {
        clock_t start = clock();
        ok = scene_seek(scene, (int64_t)(random_mix(i) % (uint64_t)end), error);
        note(&timing, start);
    }
    return ok && report("town: seek after an hour at the fastest speed", timing, error) &&
           (printf("town: %zu snapshots take %.1f MB\n", simulation->snapshots.kept.count,
                   (double)simulation->snapshots.bytes / 1e6) > 0 ||
            FAIL(error, "cannot print"));
}

static bool measure(App *app, Error *error) {
    const Action none = {ACTION_NONE, 0};
    Setup setup = {.seed = SEED_UNSET};
    bool ok = time_pictures(app, "town: picture", none, none, error) &&
              time_pictures(app, "town: picture while zooming", (Action){WORLD_ZOOM, 1},
                            (Action){WORLD_ZOOM, -1}, error) &&
              time_pictures(app, "town: picture while panning", (Action){WORLD_ARROW, EAST},
                            (Action){WORLD_ARROW, WEST}, error) &&
              time_seeks(app_top(app), error) && setup_set_source(&setup, "crowd", crowd, error) &&
              scene_restart(app_top(app), &setup, error) &&
              time_pictures(app, "100,000 people: picture", none, none, error);
    setup_free(&setup);
    return ok;
}

static bool hurry(App *app, int64_t frame, Error *error) {
    Scene *scene = app_top(app);
    Tick tick = {.width = 320, .height = 240, .seconds = 1.0 / 60, .must_draw = true};
    scene->pace = (Pace){.running = true, .fast_forward = true, .last_frame = frame};
    bool ok = true;
    while (ok && scene->pace.running && scene->simulation->frame < frame) {
        ok = app_tick(app, &tick, error);
    }
    return ok && (scene->simulation->frame == frame || FAIL(error, "the run has ended early"));
}

int main(int argc, char **argv) {
    SessionRequest request = session_request();
    request.name = argc == 3 ? argv[1] : NULL;
    Session session = {0};
    App app = {0};
    Error error;
    Font *font = font_open(NULL, &error);
    bool ok =
        font && session_open(&session, &request, &error) &&
        app_create(&app, &session, NULL, font, &error) &&
        (request.name ? hurry(&app, strtoll(argv[2], NULL, 10), &error) : measure(&app, &error));
    if (!ok) {
        (void)fprintf(stderr, "%s\n", error_text(&error));
    }
    app_destroy(&app);
    font_close(font);
    session_destroy(&session);
    return !ok;
}
