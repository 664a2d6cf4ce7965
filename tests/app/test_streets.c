/* Places, trips and zones, by mouse alone. */
#include "app/pages/groups/groups_page.h"
#include "app/pages/new/new_page.h"
#include "app/pages/results/exports.h"
#include "app/pages/results/results_page.h"
#include "app/pages/source/source_page.h"
#include "app/world/world_scene.h"
#include "run/recording.h"
#include "support/player.h"
#include "support/shell.h"
#include "support/suite.h"
#include "view/world/panel/section_panel.h"
#include "view/world/terrain/terrain.h"

#include <string.h>

enum { HOMES, SCHOOL, SHOPS, WORK }; /* as in usual_places */

static App *app;
static Scene *scene;
static WorldScene *town;

static Vec on_screen(Point at) {
    player_tick(0);
    return camera_to_screen(&town->map.camera, cell_center(at));
}

static void drag(Point from, Point to) {
    player_drag(on_screen(from), on_screen(to));
}

static void drag_with(int brush, Point from, Point to) {
    player_click(WORLD_BRUSH, brush);
    drag(from, to);
}

static void slide(SettingId id, float share) {
    Rect track = rect_inset(player_find(CHOSEN_SLIDE, (int)id), SLIDER_REACH + 8, 0);
    player_click_at((Vec){track.x + share * track.w, rect_center(track).y});
}

static void run(int frames) {
    Error error;
    for (int i = 0; i < frames; i++) {
        ASSERT_OK(scene_step(scene, &error));
    }
    player_tick(1);
}

static const char *source(void) {
    Error error;
    Buffer text = {0};
    ASSERT_OK(scene_print_source(scene, &text, &error));
    return kept(text.data);
}

/* A main street from the homes past the school to work, and a longer way round it. */
static void draw_town(void) {
    app = player_open("ring", 800, 600);
    scene = app_top(app);
    town = scene->data;
    player_click(ACTION_MENU, 0);
    player_click(ACTION_PAGE, PAGE_NEW);
    player_click(NEW_KIND, NEW_STREETS);
    drag((Point){1, 8}, (Point){38, 8});
    drag((Point){9, 8}, (Point){9, 23});
    drag((Point){9, 23}, (Point){30, 23});
    drag((Point){30, 23}, (Point){30, 8});
    drag_with(2, (Point){14, 8}, (Point){14, 8}); /* a zebra */
    player_click(WORLD_TOOL, TOOL_TRIPS);
    static const Area places[] = {
        [HOMES] = {{2, 3}, {6, 10}}, [SCHOOL] = {{12, 3}, {22, 10}}, [WORK] = {{33, 3}, {37, 10}}};
    for (int i = HOMES; i <= WORK; i += i == SCHOOL ? 2 : 1) {
        drag_with(PLACE_BRUSH, places[i].low, places[i].high);
        player_click(CHOSEN_NAME, i);
    }
    drag_with(TRIP_BRUSH, (Point){4, 5}, (Point){35, 5});
    drag((Point){4, 5}, (Point){17, 5});
    slide(SETTING_RATE, 0.1F);
    slide(SETTING_HALT, 0.04F);
    ck_assert_str_eq(scene->notice->is_error ? scene->notice->text : "", "");
}

/* The last variant against the first, in a figure that is chosen from the list. */
static Mean compare_by(const char *figure) {
    Page *page = &app->pages[PAGE_RESULTS];
    player_tick(0);
    if (!results_comparison(page)) {
        player_click(RESULTS_COMPARE, 0);
        player_settle();
    }
    const Comparison *comparison = results_comparison(page);
    const Quantity *quantity = quantities_find(&comparison->quantities, figure);
    ck_assert_msg(quantity, "no figure %s", figure);
    player_click(RESULTS_LIST, LIST_FIGURES);
    player_click(RESULTS_FIGURE, (int)(quantity - comparison->quantities.items));
    return comparison_difference(comparison, results_quantity(page), comparison->count - 1);
}

/* The figure of the overlay on the eastbound lane in that column. */
static double eastbound(int x, int y) {
    player_tick(0);
    const StreetOverlay *overlay = &town->map.overlays.streets;
    const Grid *grid = &scene_world(scene)->scenario.grid;
    while (grid_letter(grid, (Point){x, y}) != '>') {
        ck_assert_int_lt(++y, grid->height);
    }
    return overlay->factor * overlay->by_cell[grid_cell(grid, (Point){x, y})].passes;
}

START_TEST(a_pupil_asks_about_a_limit_and_a_closure) {
    draw_town();
    player_click(ACTION_PAGE, PAGE_GROUPS);
    player_click(GROUPS_SHOW, NONE);
    player_click(GROUPS_ADD, SECTION_PEOPLE);
    player_click(ACTION_CLOSE_PAGE, 0);
    player_click(ACTION_PAGE, PAGE_RESULTS);
    player_click(RESULTS_KEEP, 0);
    player_click(RESULTS_LESS, DIAL_SEEDS);
    player_click(RESULTS_LESS, DIAL_SEEDS);
    player_click(ACTION_CLOSE_PAGE, 0);

    drag_with(LIMIT_BRUSH, (Point){12, 8}, (Point){27, 8});
    player_click(ACTION_PAGE, PAGE_RESULTS);
    /* 120 m take 14.4 s at 30 km/h, and 8.9 s at the 48.6 km/h of a dawdling car. */
    Mean slower = compare_by("trips_Homes-Work_seconds");
    ck_assert_double_gt(slower.value, slower.margin);
    ck_assert_double_lt(slower.value, 2 * (14.4 - 8.9));
    ck_assert_uint_eq(compare_by("zebra_wait").count, 5);
    player_click(ACTION_CLOSE_PAGE, 0);

    player_click(CHOSEN_REMOVE, 0);
    drag_with(CLOSURE_BRUSH, (Point){16, 8}, (Point){27, 8});
    player_click(CHOSEN_CLOSE, CLOSING_AT_TIMES);
    ASSERT_CONTAINS(source(), "7:30 set zone.1.closed on\n8:00 set zone.1.closed off\n");
    player_click(ACTION_PAGE, PAGE_RESULTS);
    Mean longer = compare_by("trips_Homes-Work_meters");
    ck_assert_double_gt(longer.value, longer.margin);

    /* For half an hour, 120 parents an hour find no way, until the school takes in the corner. */
    ck_assert_double_eq_tol(compare_by("trips_no_route").value, 60, 15);
    player_click(ACTION_CLOSE_PAGE, 0);
    drag_with(PLACE_BRUSH, (Point){21, 3}, (Point){21, 3});
    player_click(ACTION_PAGE, PAGE_GROUPS);
    player_click(GROUPS_PICK, SETTING_AREA);
    drag((Point){8, 3}, (Point){22, 13});
    player_click(ACTION_PAGE, PAGE_RESULTS);
    ck_assert_double_eq(compare_by("trips_no_route").value, 0);

    Writer out;
    Error error;
    ASSERT_OK(writer_open(&out, "r.html", &error) &&
              report_export.write(&app->pages[PAGE_RESULTS], &out, &error) &&
              writer_close(&out, &error));
    ASSERT_CONTAINS(read_file("r.html", NULL), "Closed from 7:30 to 8:00");
    ASSERT_CONTAINS(read_file("r.html", NULL), "Vehicles in each lane with");

    /* For half of the hour, the 360 cars an hour to work leave the school's street. */
    player_click(RESULTS_DIFFERENCE, 1);
    ck_assert_double_eq_tol(eastbound(25, 6), -180, 50);
    ck_assert_double_eq_tol(eastbound(25, 20), 180, 50);
    ASSERT_CONTAINS(app->ui.said, "against “Variant 1”");
    player_close();
}
END_TEST

START_TEST(a_town_without_cars_gets_trips_from_its_edge_and_keeps_its_clock) {
    write_file("t.town", "[world]\nstart = 7:20\nwrap = none\n[place shop]\nat = 9,1\n"
                         "[map]\n<<<<<<<<<<<<\n>>>>>>>>>>>>\n............\n");
    app = player_open("t.town", 800, 600);
    scene = app_top(app);
    town = scene->data;
    player_click(WORLD_TOOL, TOOL_TRIPS);
    drag_with(TRIP_BRUSH, (Point){0, 1}, (Point){9, 1});
    ASSERT_CONTAINS(source(), "from = edge\nto = shop\n");
    ASSERT_CONTAINS(source(), "\nstart = 7:20\n");
    player_close();
}
END_TEST

START_TEST(the_overlays_and_the_brushes_rewind_and_replay) {
    draw_town();
    player_click(WORLD_TOOL, TOOL_INSPECT);
    player_click(WORLD_TAB, TAB_VIEW);
    player_click(WORLD_OVERLAY, OVERLAY_VOLUME);
    run(890);
    double volume = eastbound(32, 6);
    ck_assert_double_eq_tol(volume, 360, 120);
    run(100);
    Error error;
    ASSERT_OK(scene_seek(scene, 890, &error));
    ck_assert_double_eq(eastbound(32, 6), volume);
    ActorInfo car =
        query_actor(scene_world(scene), (int)scene_world(scene)->scenario.sections.count - 2, 0);
    player_click_at(on_screen(car.at));
    player_tick(0);
    ASSERT_CONTAINS(app->ui.said, "Going to: Work");

    uint64_t before = simulation_hash(scene->simulation);
    player_click(WORLD_TOOL, TOOL_TRIPS);
    drag_with(CLOSURE_BRUSH, (Point){24, 8}, (Point){27, 8});
    player_click(WORLD_UNDO, 0);
    ck_assert(simulation_hash(scene->simulation) == before && !chosen_section(scene));
    player_click(WORLD_REDO, 0);
    drag_with(TRIP_BRUSH, (Point){35, 5}, (Point){4, 5});
    run(50);
    Writer out;
    ASSERT_OK(writer_open(&out, "a.run", &error) &&
              recording_write(app->workspace.session, &out, &error) && writer_close(&out, &error));
    ck_assert_str_eq(json_value(shell_output("gridtown a.run --headless --json"), "hash"),
                     formatted("%016llx", (unsigned long long)simulation_hash(scene->simulation)));
    player_close();
}
END_TEST

START_TEST(places_take_their_trips_along_and_a_finger_lays_rules) {
    draw_town();
    player_click(CHOSEN_GO_BACK, 0);
    ASSERT_CONTAINS(source(), "halt = 5\n");
    drag_with(PLACE_BRUSH, (Point){3, 9}, (Point){3, 9});
    player_click(CHOSEN_NAME, NONE);
    player_type("Elm Road");
    player_keys("Return");
    ASSERT_CONTAINS(source(), "from = Elm_Road\nto = Work\n");
    ASSERT_CONTAINS(source(), "then = Elm_Road\n");
    drag((Point){21, 3}, (Point){21, 3});
    player_click(CHOSEN_REMOVE, 0);
    ck_assert(!strstr(source(), "School") && strstr(source(), "[trips Homes-Work]"));
    player_click(WORLD_UNDO, 0);
    ASSERT_CONTAINS(source(), "to = School\n");

    player_use_tablet();
    for (int brush = CLOSURE_BRUSH + 1, x = 12; brush <= CLOSURE_BRUSH + 2; brush++, x += 9) {
        player_click(WORLD_BRUSH, brush);
        player_finger(INPUT_FINGER_DOWN, 0, on_screen((Point){x, 23}));
        player_finger(INPUT_FINGER_MOVE, 0, on_screen((Point){x + 6, 23}));
        player_finger(INPUT_FINGER_UP, 0, on_screen((Point){x + 6, 23}));
    }
    /* The right of way is for both lanes, and the bus lane is one. */
    ASSERT_CONTAINS(source(), "area = 12,23,18,24\npriority = on\n");
    ASSERT_CONTAINS(source(), "area = 21,23,27,23\nbuses_only = on\n");
    player_click(CHOSEN_CLOSE, CLOSING_AT_TIMES);
    player_click(CHOSEN_FROM, -1);
    player_click(CHOSEN_UNTIL, 1);
    ASSERT_CONTAINS(source(),
                    "[events]\n7:25 set zone.2.closed on\n8:05 set zone.2.closed off\n\n");
    player_click(CHOSEN_CLOSE, CLOSING_NEVER);
    ck_assert_ptr_null(strstr(source(), "closed"));
    player_close();
}
END_TEST

START_TEST(the_snippets_for_streets_make_a_town_that_runs) {
    Error error;
    TextEditor editor = {.nesting = program_line_nesting};
    TextField field = {.editor = &editor};
    ASSERT_OK(text_field_insert(&field, "[place home]\nat = 5,0\n[map]\n>>>>>>>>\n", &error));
    text_field_select(&field, 0, 0);
    for (int i = 0; i < snippet_count(&(Block){0}); i++) {
        Block block = source_block_at(buffer_text(&field.text), field.caret);
        ck_assert(block.is_streets);
        ASSERT_OK(snippet_insert(&field, block, i, &error));
    }
    text_editor_clear(&editor);
    write_file("a.town", kept(field.text.data));
    ASSERT_CONTAINS(shell_output("gridtown a.town --headless --frames 9 --json"),
                    "trips_shoppers_");
}
END_TEST

TEST_SUITE("streets", a_pupil_asks_about_a_limit_and_a_closure,
           a_town_without_cars_gets_trips_from_its_edge_and_keeps_its_clock,
           the_overlays_and_the_brushes_rewind_and_replay,
           places_take_their_trips_along_and_a_finger_lays_rules,
           the_snippets_for_streets_make_a_town_that_runs)
