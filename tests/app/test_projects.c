/* Two whole projects, done with the mouse alone in the real window. */
#include "app/pages/new/new_page.h"
#include "app/pages/results/results_page.h"
#include "app/world/world_scene.h"
#include "support/desktop.h"
#include "support/player.h"

#include <stdlib.h>
#include <time.h>

static App *app;
static Desktop desktop;

/* Clicks go by the window's last picture, so this waits until it and its jobs are at rest. */
static void await_rest(void) {
    const char *command = formatted("cat /proc/%ld/task/*/stat /proc/%ld/stat",
                                    (long)desktop.program, (long)desktop.server);
    for (int quiet = 0; quiet < 4;) {
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
        const char *states = shell(command).out;
        quiet = strstr(states, ") R ") || strstr(states, ") D ") ? 0 : quiet + 1;
    }
}

static void click(int id, int value) {
    player_click(id, value);
    player_settle();
    await_rest();
}

static Vec cell_at(int x, int y) {
    const WorldScene *town = app_top(app)->data;
    player_find(WORLD_MAP, 0);
    return camera_to_screen(&town->map.camera, (Vec){(float)x + 0.5F, (float)y + 0.5F});
}

static void drag(int x0, int y0, int x1, int y1) {
    player_drag(cell_at(x0, y0), cell_at(x1, y1));
    await_rest();
    ck_assert_str_eq(app->notice.text, "");
}

static void begin(ProjectKind kind) {
    /* The real window has a folder of its own, since the player saves the same files. */
    shell_output("mkdir real");
    desktop = desktop_open_display();
    desktop_run(&desktop, "env -C real gridtown --size 1000x700", "Gridtown - ");
    app = player_open(NULL, 1000, 700);
    player_mirror();
    click(ACTION_START_STOP, 0);
    click(ACTION_MENU, 0);
    click(ACTION_PAGE, PAGE_NEW);
    click(NEW_KIND, (int)kind);
}

static void keep_variant(void) {
    click(ACTION_PAGE, PAGE_RESULTS);
    click(RESULTS_KEEP, 0);
}

static void unpack_variants(const char *path) {
    SessionRequest request = session_request();
    request.name = path;
    Session session;
    Error error;
    ASSERT_OK(session_open(&session, &request, &error));
    ck_assert_int_eq(session.project.variant_count, 2);
    for (int i = 0; i < 2; i++) {
        write_file(formatted("%d.town", i), session.project.variants[i].text);
    }
    session_destroy(&session);
}

/* Compares the two variants, and hands in the table and the project. Returns the second's mean
 * minus the first's, after checking both files against the command line with these options. */
static double compare_and_hand_in(const char *figure, const char *options) {
    click(RESULTS_COMPARE, 0);
    const Page *page = &app->pages[PAGE_RESULTS];
    const Comparison *comparison = results_comparison(page);
    ck_assert_ptr_nonnull(comparison);
    ck_assert_str_eq(results_quantity(page)->name, figure);
    ck_assert_uint_eq(comparison->notes.count, 0);
    Message sentence = {0};
    ck_assert_int_eq(comparison_sentence(comparison, results_quantity(page), 0, &sentence),
                     FINDING_REAL);
    Mean difference = comparison_difference(comparison, results_quantity(page), 1);

    click(RESULTS_EXPORT, 0);
    click(ACTION_ANSWER, ANSWER_YES);
    click(ACTION_CLOSE_PAGE, 0);
    click(ACTION_SAVE, 0);
    click(ACTION_ANSWER, ANSWER_RUN);
    click(ACTION_ANSWER, ANSWER_YES);
    player_close();
    ck_assert_int_eq(desktop_close(&desktop).status, 0);

    /* A row of the table ends with its run's hash. */
    shell_output("gridtown real/my-town.run --headless --json");
    unpack_variants("real/my-town.run");
    const char *sweep = formatted("gridtown sweep 0.town 1.town --seeds 20 %s --stats -", options);
    ck_assert_str_eq(shell_output("sed 's/.*,//' real/*.csv"),
                     shell_output(formatted("%s | tee swept.csv | sed 's/.*,//'", sweep)));
    const char *paired = shell_output(
        formatted("awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == \"%s\") c = i }"
                  " NR > 1 { sum += NR > 21 ? $c : -$c } END { print sum / 20 }' swept.csv",
                  figure));
    ck_assert_double_eq_tol(difference.value, strtod(paired, NULL), 0.001);
    return difference.value;
}

START_TEST(a_second_exit_empties_a_classroom_wing_sooner) {
    begin(NEW_BUILDING);
    drag(5, 8, 25, 24);
    drag(26, 9, 45, 24);
    drag(45, 8, 64, 25);
    drag(5, 25, 64, 31);
    click(WORLD_BRUSH, PEOPLE_BRUSH);
    for (int x = 15; x < 60; x += 20) {
        drag(x, 15, x, 15);
    }
    click(ACTION_SPEED, 0);
    player_click(ACTION_START_STOP, 0);
    desktop_await_frame(&desktop, 10);
    click(ACTION_START_STOP, 0);
    keep_variant();
    click(ACTION_CLOSE_PAGE, 0);
    click(WORLD_BRUSH, DOOR_BRUSH);
    drag(5, 27, 5, 27);
    keep_variant();
    ck_assert_double_lt(compare_and_hand_in("evacuation_seconds", "--until-empty"), -5);
}
END_TEST

START_TEST(a_roundabout_is_quicker_than_lights) {
    begin(NEW_STREETS);
    click(NEW_EDGES, 0);
    drag(0, 12, 39, 12);
    drag(19, 0, 19, 25);
    click(WORLD_BRUSH, 3);
    drag(19, 12, 19, 12);
    keep_variant();
    click(ACTION_CLOSE_PAGE, 0);
    click(WORLD_BRUSH, ROUNDABOUT_BRUSH);
    drag(20, 13, 20, 13);
    keep_variant();
    ck_assert_double_lt(compare_and_hand_in("travel_time", "--warmup 300 --frames 1500"), 0);
}
END_TEST

TEST_SUITE("projects", a_second_exit_empties_a_classroom_wing_sooner,
           a_roundabout_is_quicker_than_lights)
