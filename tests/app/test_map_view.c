/* The town scene's pictures and mouse, without a window. */
#include "app/world/world_scene.h"
#include "support/player.h"
#include "support/town.h"
#include "view/world/map_view.h"

static App *app;
static Error error;

static WorldScene *open_town(void) {
    app = player_open(NULL, 940, 680);
    return app_top(app)->data;
}

START_TEST(a_moved_terrain_ends_up_like_a_fresh_one) {
    WorldScene *town = open_town();
    app->ui.pointer = (Vec){200, 250};
    Vec pointed = camera_to_map(&town->map.camera, app->ui.pointer);
    app_act(app, (Action){ACTION_SCROLL, -4});
    player_settle();
    ck_assert_float_lt(
        vec_length(vec_sub(camera_to_screen(&town->map.camera, pointed), app->ui.pointer)), 0.1F);
    player_drag((Vec){400, 400}, (Vec){317, 353});
    ck_assert_float_eq_tol(camera_to_screen(&town->map.camera, pointed).x, 200 - 83, 0.1F);
    Image image = player_settle();
    size_t size = image_area(image) * sizeof(uint32_t);
    const uint32_t *moved = memcpy(kept(malloc(size)), image.pixels, size);
    terrain_cache_destroy(&town->map.terrain);
    image = player_settle();
    size_t different = 0;
    for (size_t i = 0; i < image_area(image); i++) {
        different += abs(pixel_green(moved[i]) - pixel_green(image.pixels[i])) > 8;
    }
    ck_assert_uint_eq(different, 0);
    player_close();
}
END_TEST

START_TEST(a_click_picks_the_actor_and_the_camera_keeps_it_in_sight) {
    WorldScene *town = open_town();
    Scene *scene = app_top(app);
    const Camera *camera = &town->map.camera;
    const int id = 3;
    Vec at;
    ck_assert(inspector_locate(scene_world(scene), id, 1, &at));
    at = camera_to_screen(camera, at);
    player_click_at(at);
    ck_assert_int_eq(town->selected, id);
    player_click(WORLD_FOLLOW, 0);
    app_act(app, (Action){WORLD_ZOOM, 2});
    for (int frame = 1; frame <= 60; frame++) {
        ASSERT_OK(simulation_step(scene->simulation, &error));
        if (frame % 20 == 0) {
            player_settle();
            ck_assert(inspector_locate(scene_world(scene), id, 1, &at));
            ck_assert(rect_contains(camera->rect, camera_to_screen(camera, at)));
        }
    }
    app_act(app, (Action){ACTION_CLOSE, 0});
    ck_assert_int_eq(town->selected, NONE);
    player_close();
}
END_TEST

START_TEST(escape_and_another_scene_call_a_drag_off) {
    static const Action interruptions[] = {{ACTION_CLOSE, 0}, {ACTION_SCENE, SCENE_DICE}};
    static const int controls[] = {WORLD_SLIDER, WORLD_MAP};
    WorldScene *town = open_town();
    player_click(WORLD_TAB, TAB_SETTINGS);
    player_click(WORLD_TOOL, TOOL_GROUND);
    player_settle();
    for (size_t i = 0; i < 4; i++) {
        player_mouse(INPUT_PRESS, 1, rect_center(player_find(controls[i / 2], 0)));
        ck_assert(town->slider.held || town->editor.dragging);
        app_act(app, interruptions[i % 2]);
        app_act(app, (Action){ACTION_SCENE, SCENE_WORLD});
        ck_assert(!town->slider.held && !town->editor.dragging);
        player_mouse(INPUT_RELEASE, 1, rect_center(player_find(controls[i / 2], 0)));
    }
    ck_assert(!workspace_has_unsaved_edits(&app->workspace));
    player_mouse(INPUT_PRESS, 1, rect_center(player_find(ACTION_CLOSE, 0)));
    ck_assert_int_eq(town->editor.tool, TOOL_INSPECT);
    player_close();
}
END_TEST

START_TEST(the_gallery_opens_a_scenario_with_the_pointer_and_its_first_page) {
    WorldScene *town = open_town();
    player_click(WORLD_TAB, TAB_PLOTS);
    player_click(WORLD_TOOL, TOOL_ROAD);
    player_click(WORLD_GALLERY, 0);
    player_click(WORLD_SHELF, 1);
    player_click(WORLD_OPEN, town->gallery.marked);
    ck_assert(town->tab == TAB_ABOUT && town->editor.tool == TOOL_INSPECT);
    player_close();
}
END_TEST

START_TEST(picking_a_tool_leaves_the_map_where_it_is) {
    WorldScene *town = open_town();
    Camera before = town->map.camera;
    for (int tool = TOOL_ROAD; tool < TOOLS; tool++) {
        player_click(WORLD_TOOL, tool);
        player_settle();
        ck_assert_float_eq(town->map.camera.cell, before.cell);
        ck_assert_float_eq(rect_center(town->map.camera.rect).y, rect_center(before.rect).y);
        ck_assert(!rect_contains(before.rect, rect_center(player_find(WORLD_BRUSH, 0))));
    }
    player_close();
}
END_TEST

/* The first row that has that color in a column of the picture, or NONE. */
static int find_in_column(int x, int from_y, Color color) {
    Image image = player_settle();
    for (int y = from_y; y < image.height; y++) {
        if (image.pixels[y * image.width + x] == color) {
            return y;
        }
    }
    return NONE;
}

START_TEST(a_slider_takes_a_press_well_below_its_track) {
    WorldScene *town = open_town();
    player_click(WORLD_TAB, TAB_SETTINGS);
    Rect slider = player_find(WORLD_SLIDER, 0);
    float x = slider.x + slider.w * 0.75F;
    int track = find_in_column((int)x, (int)slider.y, COLOR_RULE);
    ck_assert_int_ne(track, NONE);
    player_mouse(INPUT_PRESS, 1, (Vec){x, (float)track + 18});
    ck_assert(town->slider.held && town->slider.slider == 0);
    player_close();
}
END_TEST

START_TEST(a_banner_comes_with_the_last_exit_unless_more_people_will_come) {
    const Color green = color_mix(COLOR_GREEN, COLOR_INK, 0.25F);
    open_town();
    for (int inflow = 0; inflow < 2; inflow++) {
        write_file(
            "hall.town",
            formatted("[people]\nat = 0,0\nbehavior = exit\ncrowding = off\n%s[map]\n...X\n",
                      inflow ? "[people late]\nbehavior = exit\narea = 0,0,0,0\ninflow = 0.0001\n"
                             : ""));
        ASSERT_OK(workspace_open(&app->workspace, "hall.town", &error));
        for (int frame = 0; frame < 5; frame++) {
            ck_assert((find_in_column(360, 0, green) != NONE) == (frame >= 3 && !inflow));
            app_act(app, (Action){ACTION_NEXT_FRAME, 0});
        }
    }
    player_close();
}
END_TEST

START_TEST(a_speech_bubble_at_the_top_edge_leaves_its_speaker_in_sight) {
    WorldScene *town = open_town();
    write_file("talk.town",
               "[people]\nat = 20,0\nscript = talk\n[script talk]\ncolor red\nsay \"Hello\"\n"
               "wait\n[generate]\nkind = field\nwidth = 40\nheight = 40\n");
    ASSERT_OK(workspace_open(&app->workspace, "talk.town", &error));
    app_act(app, (Action){ACTION_NEXT_FRAME, 0});
    player_settle();
    Vec body = camera_to_screen(&town->map.camera, (Vec){20.5F, 0.6F});
    ck_assert_int_ne(find_in_column((int)body.x, (int)town->map.camera.rect.y, COLOR_RED), NONE);
    ck_assert_int_lt(find_in_column((int)body.x, (int)town->map.camera.rect.y, COLOR_RED),
                     (int)body.y + 2);
    player_close();
}
END_TEST

START_TEST(longer_buses_renumber_the_cells_of_a_street_map) {
    const char *map = "[buses]\n[streets]\nstreet 0,50 100,50 150,50 300,50\n"
                      "street 100,0 100,50 100,100\nstreet 150,0 150,50 150,100\n";
    World *usual = town_open(map, "");
    World *longer = town_open(map, "buses.length=12");
    ck_assert_int_ne(query_cell_count(usual), query_cell_count(longer));
    ck_assert_uint_ne(cell_numbering(usual), cell_numbering(longer));
    town_close(usual);
    town_close(longer);
}
END_TEST

TEST_SUITE("map view", a_moved_terrain_ends_up_like_a_fresh_one,
           a_click_picks_the_actor_and_the_camera_keeps_it_in_sight,
           escape_and_another_scene_call_a_drag_off, picking_a_tool_leaves_the_map_where_it_is,
           a_slider_takes_a_press_well_below_its_track,
           a_banner_comes_with_the_last_exit_unless_more_people_will_come,
           the_gallery_opens_a_scenario_with_the_pointer_and_its_first_page,
           a_speech_bubble_at_the_top_edge_leaves_its_speaker_in_sight,
           longer_buses_renumber_the_cells_of_a_street_map)
