/* The New page, and the brushes that change the town's text. */
#include "app/pages/new/new_page.h"
#include "app/world/world_scene.h"
#include "support/player.h"
#include "support/town.h"
#include "world/editing/editing.h"

static App *app;

static const WorldScene *town(void) {
    return app->workspace.scenes[SCENE_WORLD].data;
}

static const World *world(void) {
    return scene_world(&app->workspace.scenes[SCENE_WORLD]);
}

static Vec cell_at(int x, int y) {
    player_find(WORLD_MAP, 0);
    return camera_to_screen(&town()->map.camera, (Vec){(float)x + 0.5F, (float)y + 0.5F});
}

static void drag(int x0, int y0, int x1, int y1) {
    player_drag(cell_at(x0, y0), cell_at(x1, y1));
    player_tick(0);
}

static void assert_calm(void) {
    player_tick(0);
    ck_assert_str_eq(app->notice.text, "");
    ck_assert_msg(app->notes.notes.count == 0, "%s", message_text(app->notes.notes.items));
}

START_TEST(ctrl_n_makes_the_usual_map_and_the_page_keeps_out_of_the_way) {
    static const char *const closers[] = {"Return", "d", "w", "Escape"};
    static const ToolId tools_after[] = {TOOL_ROAD, TOOL_ROAD, TOOL_GROUND, TOOL_INSPECT};
    app = player_open(NULL, 800, 600);
    for (size_t i = 0; i < COUNT_OF(closers); i++) {
        player_keys("ctrl+n");
        assert_calm();
        const Grid *grid = &world()->scenario.grid;
        ck_assert(app->page && grid->width == 40 && grid->height == 26 && grid->wrap == WRAP_BOTH);
        player_keys(closers[i]);
        player_tick(0);
        ck_assert(!app->page && town()->editor.tool == tools_after[i] && town()->editor.brush == 0);
    }
    player_keys("ctrl+n");
    drag(0, 5, 39, 5);
    ck_assert(!app->page && world()->traffic.network.road_cells == 80);
    player_keys("d");
    ck_assert_int_eq(town()->editor.brush, 1);
    player_keys("d d d d");
    ck_assert_int_eq(town()->editor.brush, 0);
    player_close();
}
END_TEST

START_TEST(a_stop_that_is_clicked_onto_a_lane_goes_to_its_curb) {
    app = player_open(NULL, 800, 600);
    player_keys("ctrl+n");
    drag(0, 5, 39, 5);
    player_keys("d d d d");
    const Grid *grid = &world()->scenario.grid;
    int upper = grid_point(grid, grid_find(grid, '<', 0)).y;
    drag(9, upper, 9, upper);
    ck_assert_int_eq(grid_letter(grid, (Point){9, upper}), '<');
    ck_assert_int_eq(grid_letter(grid, (Point){9, upper - 1}), MAP_STOP);
    player_close();
}
END_TEST

START_TEST(from_the_menu_nothing_changes_until_a_kind_is_clicked) {
    app = player_open(NULL, 800, 600);
    uint64_t before = town_hash(world());
    app_act(app, (Action){ACTION_PAGE, PAGE_NEW});
    ck_assert_int_eq(player_count(NEW_WIDTH, 1), 0);
    ck_assert_uint_eq(town_hash(world()), before);
    player_click(NEW_KIND, NEW_STREETS);
    player_click(NEW_WIDTH, 1);
    player_click(NEW_HEIGHT, -1);
    player_click(NEW_EDGES, 0);
    assert_calm();
    const Grid *grid = &world()->scenario.grid;
    ck_assert(grid->width == 50 && grid->height == 16 && grid->wrap == WRAP_NONE);
    drag(0, 5, 49, 5);
    assert_calm();
    for (int i = 0; i < 100; i++) {
        player_keys("n");
    }
    ck_assert_double_gt(town_figure(world(), NULL, "trips"), 5);

    app_act(app, (Action){ACTION_PAGE, PAGE_NEW});
    player_click(NEW_KIND, NEW_BUILDING);
    player_keys("Escape");
    ck_assert_int_eq(player_count(NEW_WIDTH, 1), 0);
    ck_assert_int_gt(world()->traffic.network.road_cells, 0);
    player_click(NEW_KIND, NEW_DICE);
    ck_assert(app->workspace.session->top == SCENE_DICE && app->page == &app->pages[PAGE_SOURCE]);
    player_close();
}
END_TEST

START_TEST(new_streets_can_keep_left) {
    app = player_open(NULL, 800, 600);
    player_keys("ctrl+n");
    player_click(NEW_SIDE, 1);
    drag(3, 5, 30, 5);
    assert_calm();
    const Grid *grid = &world()->scenario.grid;
    ck_assert(grid_letter(grid, (Point){9, 5}) == '>' && grid_letter(grid, (Point){9, 6}) == '<');
    ck_assert_uint_eq(world()->traffic.network.flaws.count, 0);
    player_close();
}
END_TEST

START_TEST(people_on_new_streets_walk_at_a_human_pace) {
    app = player_open(NULL, 800, 600);
    player_keys("ctrl+n");
    World *copy = town_open(app_top(app)->simulation->setup.text, "people.count=40");
    town_hurry(copy, 1000);
    ck_assert_double_eq_tol(town_figure(copy, NULL, "person_meters_per_second"), 1.3, 0.05);
    town_close(copy);
    player_close();
}
END_TEST

static void run_drill(int people) {
    ck_assert_int_eq(population_count(world(), SECTION_PEOPLE), people);
    for (int i = 0; i < 300; i++) {
        player_keys("n");
    }
    ck_assert_double_eq(town_figure(world(), NULL, "exited"), people);
    ck_assert_double_eq(town_figure(world(), NULL, "exited_elsewhere"), 0);
    ck_assert_double_gt(town_figure(world(), NULL, "evacuation_seconds"), 5);
}

START_TEST(a_building_waits_for_its_exit_and_counts_those_that_come_later) {
    app = player_open(NULL, 800, 600);
    player_keys("ctrl+n");
    player_click(NEW_KIND, NEW_BUILDING);
    assert_calm();
    drag(10, 10, 31, 26); /* 20 by 15 cells inside: 48 m² */
    player_click(WORLD_BRUSH, DOOR_BRUSH);
    drag(20, 26, 20, 26);
    ck_assert_int_eq(grid_find(&world()->scenario.grid, MAP_EXIT, 0), NONE);
    player_click(WORLD_BRUSH, PEOPLE_BRUSH);
    drag(15, 15, 15, 15);
    player_keys("n n n");
    assert_calm();
    ck_assert_int_eq(world()->now.frame, 3);

    player_click(WORLD_BRUSH, 1);
    drag(20, 26, 21, 26);
    run_drill(25);
    player_click(WORLD_BRUSH, DOOR_BRUSH);
    drag(10, 17, 10, 17);
    run_drill(25);
    ck_assert_int_eq(world()->scenario.exits.count, 2);
    player_keys("ctrl+z");
    ck_assert_int_eq(world()->scenario.exits.count, 1);
    ck_assert_int_eq(grid_letter(&world()->scenario.grid, (Point){10, 17}), MAP_WALL);
    player_close();
}
END_TEST

static const char *label_text(void) {
    const Section *label = scenario_find_section(&world()->scenario, SECTION_LABEL, NULL);
    return label ? label->text : "none";
}

START_TEST(stairs_rise_the_way_of_the_drag_and_along_their_walls) {
    app = player_open(NULL, 800, 600);
    player_keys("ctrl+n");
    player_click(NEW_KIND, NEW_BUILDING);
    player_click(WORLD_BRUSH, 0);
    drag(9, 20, 9, 22);
    drag(20, 20, 20, 22);
    player_click(WORLD_BRUSH, 2);
    drag(19, 10, 10, 12);
    drag(19, 22, 10, 20);
    drag(30, 30, 30, 30);
    const Grid *grid = &world()->scenario.grid;
    ck_assert_int_eq(stairs_direction(grid_letter(grid, (Point){15, 11})), WEST);
    ck_assert_int_eq(stairs_direction(grid_letter(grid, (Point){15, 21})), NORTH);
    ck_assert_int_eq(grid_letter(grid, (Point){30, 30}), MAP_STAIRS);
    player_close();
}
END_TEST

START_TEST(a_label_is_written_changed_and_erased) {
    app = player_open(NULL, 800, 600);
    player_keys("ctrl+n w");
    player_click(WORLD_BRUSH, LABEL_BRUSH);
    drag(9, 9, 9, 9);
    player_keys("H a l l space # 1");
    player_keys("Return");
    ck_assert_str_eq(label_text(), "Hall #1");
    drag(10, 9, 10, 9);
    player_keys("ctrl+a G y m Return");
    ck_assert_str_eq(label_text(), "Gym");
    drag(9, 9, 9, 9);
    player_keys("ctrl+a Delete Return");
    ck_assert_str_eq(label_text(), "none");
    player_keys("ctrl+z e");
    ck_assert_str_eq(label_text(), "Gym");
    drag(9, 9, 9, 9);
    ck_assert_str_eq(label_text(), "none");
    player_keys("ctrl+z");
    drag(2, 2, 12, 12);
    ck_assert_str_eq(label_text(), "none");
    player_keys("ctrl+z");
    ck_assert_str_eq(label_text(), "Gym");
    player_close();
}
END_TEST

TEST_SUITE("new", new_streets_can_keep_left,
           ctrl_n_makes_the_usual_map_and_the_page_keeps_out_of_the_way,
           a_stop_that_is_clicked_onto_a_lane_goes_to_its_curb,
           from_the_menu_nothing_changes_until_a_kind_is_clicked,
           people_on_new_streets_walk_at_a_human_pace,
           a_building_waits_for_its_exit_and_counts_those_that_come_later,
           stairs_rise_the_way_of_the_drag_and_along_their_walls,
           a_label_is_written_changed_and_erased)
