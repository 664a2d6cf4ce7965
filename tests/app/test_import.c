/* The guided import of a floor plan, by mouse and by finger. */
#include "app/files/filing.h"
#include "app/pages/import/import.h"
#include "app/world/world_scene.h"
#include "support/player.h"
#include "support/shell.h"

static App *app;
static const Import *import;

static const WorldScene *town(void) {
    return app->workspace.scenes[SCENE_WORLD].data;
}

static void drop_plan(const Area *walls, size_t count, int width, int height) {
    enum { WIDTH = 400, HEIGHT = 250 };
    uint32_t *pixels = kept(calloc((size_t)WIDTH * HEIGHT, sizeof *pixels));
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        pixels[i] = COLOR_WHITE;
        for (size_t j = 0; j < count; j++) {
            pixels[i] = area_contains(walls[j], (Point){i % WIDTH, i / WIDTH}) ? 0 : pixels[i];
        }
    }
    Error error;
    ASSERT_OK(png_save("house.png", (Image){pixels, WIDTH, HEIGHT}, &error));
    app = player_open("ring", width, height);
    import = app->pages[PAGE_IMPORT].data;
    app_open(app, "house.png");
    player_tick(0);
    ck_assert(app->page == &app->pages[PAGE_IMPORT]);
}

/* 12 by 6 m at 25 pixels to a meter: two rooms with no door between them, and a gap to the right.
 */
static void drop_house(int width, int height) {
    static const Area walls[] = {{{50, 50}, {349, 56}},   {{50, 193}, {349, 199}},
                                 {{50, 50}, {56, 199}},   {{202, 50}, {208, 199}},
                                 {{343, 50}, {349, 109}}, {{343, 140}, {349, 199}}};
    drop_plan(walls, COUNT_OF(walls), width, height);
}

static Vec pixel(double x, double y) {
    player_tick(0);
    return import_to_screen(import, (Position){x, y});
}

static void swipe(Vec from, Vec to) {
    if (app->ui.by_touch) {
        player_finger(INPUT_FINGER_DOWN, 0, from);
        player_finger(INPUT_FINGER_MOVE, 0, to);
        player_finger(INPUT_FINGER_UP, 0, to);
    } else {
        player_drag(from, to);
    }
    player_tick(0);
}

static void tap(double x, double y) {
    swipe(pixel(x, y), pixel(x, y));
}

static void press(int id, int value) {
    Vec at = rect_center(player_find(id, value));
    swipe(at, at);
}

static const Room *room_at(int x, int y) {
    Point cell = frame_cell(&import->frame, (Point){x, y});
    return &import->rooms.rooms.items[room_map_find(&import->rooms, &import->map, cell)];
}

static void import_house(void) {
    swipe(pixel(50, 220), pixel(350, 220));
    player_type("12");
    press(IMPORT_STEP, STEP_CROP);
    ck_assert_double_eq_tol(import->keys.pixels_per_cell, 10, 0.1);
    swipe(pixel(30, 30), pixel(370, 220));
    ck_assert(abs(import->map.width - 34) <= 1 && abs(import->map.height - 19) <= 1);
    press(IMPORT_STEP, STEP_EXITS);
    tap(346, 124);
    press(IMPORT_STEP, STEP_ROOMS);
    ck_assert(room_at(280, 120)->has_way_out && !room_at(120, 120)->has_way_out);
    ck_assert(room_at(35, 35)->is_outside && !room_at(280, 120)->is_outside);
    tap(120, 120);
    ck_assert(room_at(120, 120)->has_way_out);
    ck_assert_int_eq(import->keys.doors_at.items[0].x / 10, 20); /* and not to the outside */
    tap(120, 120);
    press(IMPORT_TYPE, 0);
    player_type("23");
    press(IMPORT_PEOPLE, 1);
    press(IMPORT_STEP, IMPORT_STEPS);
    ck_assert(!app->page && town()->map.terrain.underlay.picture);
    ck_assert_str_eq(app->notice.text, "");
    ck_assert_uint_eq(app->notes.notes.count, 0);
    ck_assert_ptr_null(strstr(buffer_text(&import->town), "guessed"));
    ck_assert_uint_eq(workspace_unsaved(&app->workspace), STAKE_TOWN);
}

START_TEST(a_picture_becomes_a_drill_that_saves_and_reopens) {
    Error error;
    drop_house(800, 600);
    import_house();
    ASSERT_OK(workspace_save(&app->workspace, "house.town", &error));
    ASSERT_OK(make_folder("away", &error) && workspace_save(&app->workspace, "away/a.run", &error));
    const char *json = shell_output("gridtown house.town --headless --until-empty --json");
    ck_assert_double_eq(json_number(json, "exited"), 24);

    /* The keys that the file shows make the same map on the command line. */
    const char *again = shell_output("sed -e 's/^backdrop/map/; s/^# //; /^.people/,$d' house.town "
                                     "> b.town; gridtown show b.town");
    ck_assert_str_eq(strstr(again, "[map]"), strstr(read_file("house.town", NULL), "[map]"));

    player_close();
    app = player_open("house.town", 800, 600);
    player_tick(0);
    ck_assert(town()->map.terrain.underlay.picture);
    player_click(WORLD_TAB, TAB_VIEW);
    player_click(WORLD_BACKDROP, 0);
    player_tick(0);
    ck_assert(!town()->map.terrain.underlay.picture);
    player_close();
    app = player_open("away/a.run", 800, 600);
    player_tick(0);
    ck_assert(!town()->map.terrain.underlay.picture);
    ASSERT_CONTAINS(app->notice.text, "Open the picture house.png");
    app_open(app, "house.png");
    player_tick(0);
    ck_assert(!app->page && town()->map.terrain.underlay.picture);
    player_close();
}

START_TEST(fingers_do_it_on_an_upright_screen) {
    drop_house(600, 900);
    player_use_tablet();
    Vec at = pixel(200, 125);
    float cell = import->camera.cell;
    player_finger(INPUT_FINGER_DOWN, 0, at);
    player_finger(INPUT_FINGER_DOWN, 1, (Vec){at.x + 50, at.y});
    player_finger(INPUT_FINGER_MOVE, 1, (Vec){at.x + 100, at.y});
    player_finger(INPUT_FINGER_UP, 1, at);
    player_finger(INPUT_FINGER_UP, 0, at);
    ck_assert_float_eq_tol(import->camera.cell, 2 * cell, 0.01F);
    press(IMPORT_ZOOM, 0);
    import_house();
    player_close();
}

START_TEST(a_slider_shows_at_once_and_a_mark_can_be_taken_back) {
    drop_house(800, 600);
    press(IMPORT_STEP, STEP_WALLS);
    uint64_t before = grid_fingerprint(&import->map);
    tap(346, 124);
    ck_assert(grid_fingerprint(&import->map) != before);
    tap(346, 124);
    ck_assert(grid_fingerprint(&import->map) == before);
    Rect slider = player_find(IMPORT_SLIDE, SETTING_WALL_THICKNESS);
    player_mouse(INPUT_PRESS, 1, (Vec){slider.x + slider.w - 1, slider.y + 9});
    player_tick(0);
    ck_assert_int_eq(grid_find(&import->map, MAP_WALL, 0), NONE);
    player_close();
}

/* Three rooms in a row. Each inner wall is thick, but for a door that is drawn shut. */
START_TEST(a_click_on_a_red_room_opens_the_doors_that_are_drawn) {
    static const Area walls[] = {
        {{50, 50}, {349, 59}},    {{50, 190}, {349, 199}},  {{50, 50}, {59, 199}},
        {{340, 50}, {349, 109}},  {{340, 140}, {349, 199}}, {{150, 50}, {159, 159}},
        {{153, 160}, {156, 189}}, {{253, 60}, {256, 89}},   {{250, 90}, {259, 199}}};
    drop_plan(walls, COUNT_OF(walls), 800, 600);
    swipe(pixel(50, 220), pixel(350, 220));
    player_type("12");
    press(IMPORT_STEP, STEP_EXITS);
    tap(345, 124);
    press(IMPORT_STEP, STEP_ROOMS);
    ck_assert(!room_at(100, 100)->has_way_out && !room_at(200, 100)->has_way_out);
    tap(100, 100);
    ck_assert(room_at(100, 100)->has_way_out);
    const PointArray *doors = &import->keys.doors_at;
    ck_assert_uint_eq(doors->count, 2);
    ck_assert(area_contains((Area){{145, 160}, {165, 189}}, doors->items[0]));
    ck_assert(area_contains((Area){{245, 60}, {265, 89}}, doors->items[1]));
    player_close();
}

START_TEST(a_drill_needs_an_exit_and_owns_up_to_a_guessed_scale) {
    drop_house(800, 600);
    press(IMPORT_STEP, STEP_ROOMS);
    press(IMPORT_STEP, IMPORT_STEPS);
    ck_assert(app->page && import->step == STEP_EXITS);
    tap(346, 124);
    press(IMPORT_STEP, STEP_ROOMS);
    press(IMPORT_STEP, IMPORT_STEPS);
    ck_assert(!app->page);
    const World *world = scene_world(&app->workspace.scenes[SCENE_WORLD]);
    ASSERT_CONTAINS(scenario_world(&world->scenario)->about, "only guessed");
    Error error;
    ASSERT_OK(filing_ask_save(app, &error));
    ASSERT_CONTAINS(buffer_text(&app->dialog.name.text), "house.town");
    player_close();
}

START_TEST(the_old_town_stands_still_until_the_drill_replaces_it) {
    drop_house(800, 600);
    app_top(app)->saved_text = 0;
    press(IMPORT_STEP, STEP_EXITS);
    tap(346, 124);
    press(IMPORT_STEP, STEP_ROOMS);
    press(IMPORT_STEP, IMPORT_STEPS);
    press(ACTION_ANSWER, ANSWER_CANCEL);
    ck_assert(app->page && !app_top(app)->pace.running);
    press(IMPORT_STEP, IMPORT_STEPS);
    press(ACTION_ANSWER, ANSWER_DISCARD);
    ck_assert(!app->page && app_top(app)->pace.running);
    player_close();
}
END_TEST

TEST_SUITE("import", the_old_town_stands_still_until_the_drill_replaces_it,
           a_click_on_a_red_room_opens_the_doors_that_are_drawn,
           a_drill_needs_an_exit_and_owns_up_to_a_guessed_scale,
           a_picture_becomes_a_drill_that_saves_and_reopens, fingers_do_it_on_an_upright_screen,
           a_slider_shows_at_once_and_a_mark_can_be_taken_back)
