/* The rows of `make bench-growth` for jobs that only the window has. growth.sh has the others. */
#include "plain.h"

#include "app/app.h"
#include "app/pages/results/exports.h"
#include "app/world/editor/undo.h"
#include "base/bundle.h"
#include "base/text.h"
#include "dice/match.h"
#include "dice/tree.h"

static const char field[] = "[people]\ncount = 20\narea = 0,140,159,159\n"
                            "[generate]\nkind = field\nwidth = 160\nheight = 160\n";

static bool run_to(Simulation *simulation, int64_t frame, Error *error) {
    bool ok = true;
    while (ok && simulation->frame < frame) {
        ok = simulation_step(simulation, error);
    }
    return ok;
}

static bool restart(App *app, const char *text, Error *error) {
    Setup setup = {.seed = SEED_UNSET, .may_be_draft = true};
    bool ok = setup_set_source(&setup, "bench", text, error) &&
              scene_restart(app_top(app), &setup, error);
    setup_free(&setup);
    return ok;
}

/* Draws so many streets of a grid while the town stands at that frame, and takes some back. */
static bool time_undos(App *app, int edits, int frame, double *seconds, Error *error) {
    enum { UNDOS = 32, ROW = 50, BLOCK = 6 };
    Scene *scene = app_top(app);
    bool ok = restart(app, field, error) && run_to(scene->simulation, frame, error);
    for (int i = 0; ok && i < edits; i++) {
        char command[64];
        int x = i % ROW / 2 * BLOCK;
        int y = i / ROW * BLOCK;
        text_format(command, sizeof command, "road %d,%d %d,%d", x, y, x + i % 2 * BLOCK,
                    y + (1 - i % 2) * BLOCK);
        ok = scene_apply(scene, command, error);
    }
    for (int i = 0; ok && i < UNDOS; i++) {
        double start = cpu_seconds();
        ok = town_undo(scene, error);
        *seconds += (cpu_seconds() - start) / UNDOS;
    }
    return ok;
}

/* The report on a run of so many frames, whose plots have a point for each. */
static bool time_report(App *app, int frames, double *seconds, Error *error) {
    Writer out = {0};
    bool ok = restart(app, bundle_find("town", NULL)->text, error) &&
              run_to(app_top(app)->simulation, frames, error) &&
              app_tick(app, &(Tick){.width = 1280, .height = 720, .must_draw = true}, error) &&
              writer_open(&out, "/dev/null", error);
    double start = cpu_seconds();
    ok = ok && report_export.write(&app->pages[PAGE_RESULTS], &out, error);
    *seconds = cpu_seconds() - start;
    writer_discard(&out);
    return ok;
}

/* The tree diagram of such a die and a common one. */
static bool time_tree(int faces, double *seconds, Error *error) {
    char text[128];
    text_format(text, sizeof text, "roll a = d%d\nroll b = d6\nshow (a > 3) + (b > 3)\n", faces);
    Simulation game = {.model = &dice_model, .setup.seed = 1};
    DiceTree tree = {0};
    bool ok = setup_set_source(&game.setup, "bench", text, error) && simulation_start(&game, error);
    double start = cpu_seconds();
    ok = ok && dice_tree_grow(&tree, ((const DiceMatch *)game.state)->rules, error);
    *seconds = cpu_seconds() - start;
    dice_tree_free(&tree);
    simulation_destroy(&game);
    return ok;
}

static bool report_growth(const char *what, const double pair[2], Error *error) {
    return printf("%-52s %8.1f ms %6.1f times the time\n", what, 1000 * pair[0],
                  pair[1] / pair[0]) > 0 ||
           FAIL(error, "cannot print");
}

static bool measure_growth(App *app, Error *error) {
    double early[2] = {0};
    double late[2] = {0};
    double reports[2] = {0};
    double trees[2] = {0};
    bool ok = true;
    for (int i = 0, scale = 1; ok && i < 2; i++, scale *= 10) {
        ok = time_undos(app, 100 * scale, 0, &early[i], error) &&
             time_undos(app, 100 * scale, 100, &late[i], error) &&
             time_report(app, 5000 * scale, &reports[i], error) &&
             time_tree(100 * scale, &trees[i], error);
    }
    return ok && report_growth("undo after 100 roads, drawn at the start", early, error) &&
           report_growth("undo after 100 roads, drawn in a pause", late, error) &&
           report_growth("the report on 5,000 frames", reports, error) &&
           report_growth("the tree for a die with 100 faces", trees, error);
}

int main(void) {
    SessionRequest request = session_request();
    Session session = {0};
    App app = {0};
    Error error;
    Font *font = font_open(NULL, &error);
    bool ok = font && session_open(&session, &request, &error) &&
              app_create(&app, &session, NULL, font, &error) && measure_growth(&app, &error);
    if (!ok) {
        (void)fprintf(stderr, "%s\n", error_text(&error));
    }
    app_destroy(&app);
    font_close(font);
    session_destroy(&session);
    return !ok;
}
