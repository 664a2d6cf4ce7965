/* The window's work without the window: pictures at 1280 by 720, and seeking after long play.
 * Times are the processor's, so other programs disturb them little.
 *
 * `bench MAP` times only that street map. `bench SCENARIO FRAMES` only hurries to that frame as the
 * page does, for tools/web/bench.js. */
#include "app/app.h"
#include "app/world/world_scene.h"
#include "input/source.h"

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

/* 5 by 3 km of winding streets, with a row of houses along each. */
static void print_street_map(Buffer *text) {
    enum { BLOCK = 125, COLUMNS = 40, ROWS = 24, HOUSE = 20 };
    buffer_print(text, "[trips everyday]\nrate = 1\n[streets]\n");
    for (int x = 0; x <= COLUMNS; x++) {
        buffer_print(text, "street \"Avenue %d\" %s", x, x % 5 ? "" : "primary");
        for (int y = 0; y <= 2 * ROWS; y++) {
            buffer_print(text, " %d,%d", x * BLOCK + y % 2 * 9, y * BLOCK / 2);
        }
        buffer_print(text, "\n");
    }
    for (int y = 0; y <= ROWS; y++) {
        buffer_print(text, "street \"Street %d\"", y);
        for (int x = 0; x <= COLUMNS; x++) {
            buffer_print(text, " %d,%d", x * BLOCK, y * BLOCK);
        }
        buffer_print(text, "\n");
        for (int x = HOUSE; x < COLUMNS * BLOCK; x += BLOCK / 5) {
            int top = y * BLOCK + 9;
            buffer_print(text, "building %d,%d %d,%d %d,%d %d,%d\n", x, top, x + HOUSE, top + 2,
                         x + HOUSE, top + 16, x, top + 14);
        }
    }
}

/* A corner of the building that has the most others near it. */
static Vec densest_place(const StreetMap *map) {
    Vec best = {0, 0};
    int most = 0;
    for (size_t i = 0; i < map->scenery.count; i += 20) {
        Vec at = map_point_vec(map->points.items[map->scenery.items[i].shape.first]);
        int near = 0;
        for (size_t j = 0; j < map->scenery.count; j++) {
            Vec other = map_point_vec(map->points.items[map->scenery.items[j].shape.first]);
            near += vec_length(vec_sub(other, at)) < 30;
        }
        best = near > most ? at : best;
        most = MAX(most, near);
    }
    return best;
}

/* Each picture moves by 48 pixels. The target is 60 pictures a second, or 16.7 ms. */
static bool time_street_map(App *app, Error *error) {
    static const float cells[] = {2, 6, 12, 30};
    Scene *scene = app_top(app);
    Camera *camera = &((WorldScene *)scene->data)->map.camera;
    Tick tick = {.width = 1280, .height = 720, .must_draw = true};
    bool ok = true;
    for (int frame = 0; ok && frame < 300; frame++) {
        ok = simulation_step(scene->simulation, error);
    }
    for (size_t i = 0; ok && i < COUNT_OF(cells); i++) {
        char what[64];
        ok = app_tick(app, &tick, error);
        camera->cell = cells[i];
        camera_look_at(camera, densest_place(&scene_world(scene)->scenario.streets));
        do {
            ok = ok && app_tick(app, &tick, error);
        } while (ok && scene->type->is_busy(scene));
        ok = ok &&
             time_pictures(app,
                           text_format(what, sizeof what, "street map: panning, %.0f m in sight",
                                       camera->rect.w / cells[i] * 7.5),
                           (Action){WORLD_ARROW, EAST}, (Action){WORLD_ARROW, WEST}, error);
    }
    return ok && time_pictures(app, "street map: zooming", (Action){WORLD_ZOOM, -1},
                               (Action){WORLD_ZOOM, 1}, error);
}

static bool measure_street_map(App *app, Error *error) {
    Setup setup = {.seed = SEED_UNSET};
    Buffer text = {0};
    print_street_map(&text);
    bool ok = (!text.failed || FAIL_NO_MEMORY(error)) &&
              setup_set_source(&setup, "streets", text.data, error) &&
              scene_restart(app_top(app), &setup, error) && time_street_map(app, error);
    buffer_free(&text);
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
    request.load = source_load;
    request.name = argc > 1 ? argv[1] : NULL;
    Session session = {0};
    App app = {0};
    Error error;
    Font *font = font_open(NULL, &error);
    bool ok = font && session_open(&session, &request, &error) &&
              app_create(&app, &session, NULL, font, &error) &&
              (argc > 2   ? hurry(&app, strtoll(argv[2], NULL, 10), &error)
               : argc > 1 ? time_street_map(&app, &error)
                          : measure(&app, &error) && measure_street_map(&app, &error));
    if (!ok) {
        (void)fprintf(stderr, "%s\n", error_text(&error));
    }
    app_destroy(&app);
    font_close(font);
    session_destroy(&session);
    return !ok;
}
