/* The town scene's pictures and mouse, without a window. */
#include "app/input.h"
#include "app/world/workbench.h"
#include "support/suite.h"
#include "view/world/controls.h"
#include "view/world/inspector.h"

static Session session;
static App app;
static Error error;

static Image draw(void) {
    Image image;
    do {
        ASSERT_OK(app_draw(&app, 940, 680, &image, &error));
    } while (world_scene.is_busy(app_top(&app)));
    return image;
}

static Workbench *open_town(void) {
    SessionRequest request = session_request();
    ASSERT_OK(session_open(&session, &request, &error));
    ASSERT_OK(app_create(&app, &session, NULL, NULL, &error));
    draw();
    return app_top(&app)->data;
}

static void close_town(void) {
    app_destroy(&app);
    session_destroy(&session);
}

static void button(Uint32 type, Vec at) {
    SDL_Event event = {
        .button = {.type = type, .button = SDL_BUTTON_LEFT, .x = (int)at.x, .y = (int)at.y}};
    input_handle(&app, &event, 1);
}

START_TEST(a_moved_backdrop_ends_up_like_a_fresh_one) {
    Workbench *bench = open_town();
    app.ui.pointer = (Vec){200, 250};
    Vec pointed = camera_to_map(&bench->map.camera, app.ui.pointer);
    app_act(&app, (Action){ACTION_SCROLL, -4});
    draw();
    ck_assert_float_lt(
        vec_length(vec_sub(camera_to_screen(&bench->map.camera, pointed), app.ui.pointer)), 0.1F);
    button(SDL_MOUSEBUTTONDOWN, (Vec){400, 400});
    button(SDL_MOUSEBUTTONUP, (Vec){317, 353});
    ck_assert_float_eq_tol(camera_to_screen(&bench->map.camera, pointed).x, 200 - 83, 0.1F);
    Image image = draw();
    size_t size = image_area(image) * sizeof(uint32_t);
    const uint32_t *moved = memcpy(kept(malloc(size)), image.pixels, size);
    backdrop_destroy(&bench->map.backdrop);
    image = draw();
    size_t different = 0;
    for (size_t i = 0; i < image_area(image); i++) {
        different += abs(pixel_green(moved[i]) - pixel_green(image.pixels[i])) > 8;
    }
    ck_assert_uint_eq(different, 0);
    close_town();
}
END_TEST

START_TEST(a_click_picks_the_actor_and_the_camera_keeps_it_in_sight) {
    Workbench *bench = open_town();
    Scene *scene = app_top(&app);
    const Camera *camera = &bench->map.camera;
    const int id = 3;
    Vec at;
    ck_assert(inspector_locate(scene_world(scene), id, 1, &at));
    at = camera_to_screen(camera, at);
    button(SDL_MOUSEBUTTONDOWN, at);
    button(SDL_MOUSEBUTTONUP, at);
    ck_assert_int_eq(bench->selected, id);
    app_act(&app, (Action){WORLD_FOLLOW, 0});
    app_act(&app, (Action){WORLD_ZOOM, 2});
    for (int frame = 1; frame <= 60; frame++) {
        ASSERT_OK(simulation_step(scene->simulation, &error));
        if (frame % 20 == 0) {
            draw();
            ck_assert(inspector_locate(scene_world(scene), id, 1, &at));
            ck_assert(rect_contains(camera->rect, camera_to_screen(camera, at)));
        }
    }
    app_act(&app, (Action){ACTION_CLOSE, 0});
    ck_assert_int_eq(bench->selected, NONE);
    close_town();
}
END_TEST

static Vec control_of(int id) {
    for (size_t i = 0; i < app.ui.hotspot_count; i++) {
        if (app.ui.hotspots[i].action.id == id) {
            return rect_center(app.ui.hotspots[i].rect);
        }
    }
    ck_abort_msg("there is no control for action %d", id);
}

START_TEST(escape_and_another_scene_call_a_drag_off) {
    static const Action interruptions[] = {{ACTION_CLOSE, 0}, {ACTION_SCENE, SCENE_DICE}};
    static const int controls[] = {WORLD_SLIDER, WORLD_MAP};
    Workbench *bench = open_town();
    app_act(&app, (Action){WORLD_TAB, TAB_SETTINGS});
    app_act(&app, (Action){WORLD_TOOL, 2});
    draw();
    for (size_t i = 0; i < 4; i++) {
        button(SDL_MOUSEBUTTONDOWN, control_of(controls[i / 2]));
        ck_assert(bench->grip.held || bench->sketching);
        app_act(&app, interruptions[i % 2]);
        app_act(&app, (Action){ACTION_SCENE, SCENE_WORLD});
        ck_assert(!bench->grip.held && !bench->sketching);
        button(SDL_MOUSEBUTTONUP, control_of(controls[i / 2]));
    }
    ck_assert(!app_has_unsaved_edits(&app));
    button(SDL_MOUSEBUTTONDOWN, control_of(ACTION_CLOSE));
    ck_assert_ptr_eq(tools[bench->tool], &inspect_tool);
    close_town();
}
END_TEST

START_TEST(the_gallery_opens_a_scenario_with_the_pointer_and_its_first_page) {
    Workbench *bench = open_town();
    app_act(&app, (Action){WORLD_TAB, TAB_PLOTS});
    app_act(&app, (Action){WORLD_TOOL, 1});
    app_act(&app, (Action){WORLD_GALLERY, 0});
    Image image;
    ASSERT_OK(app_draw(&app, 235, 170, &image, &error));
    app_act(&app, (Action){WORLD_OPEN, 0});
    ck_assert(bench->tab == TAB_ABOUT && tools[bench->tool] == &inspect_tool);
    close_town();
}
END_TEST

START_TEST(picking_a_tool_leaves_the_map_where_it_is) {
    Workbench *bench = open_town();
    Camera before = bench->map.camera;
    for (size_t tool = 1; tool < tool_count; tool++) {
        app_act(&app, (Action){WORLD_TOOL, (int)tool});
        draw();
        ck_assert_float_eq(bench->map.camera.cell, before.cell);
        ck_assert_float_eq(rect_center(bench->map.camera.rect).y, rect_center(before.rect).y);
        ck_assert(!rect_contains(before.rect, control_of(WORLD_BRUSH)));
    }
    close_town();
}
END_TEST

/* The first row that has that color in a column of the picture, or NONE. */
static int find_in_column(int x, int from_y, Color color) {
    Image image = draw();
    for (int y = from_y; y < image.height; y++) {
        if (image.pixels[y * image.width + x] == color) {
            return y;
        }
    }
    return NONE;
}

START_TEST(a_slider_takes_a_press_well_below_its_track) {
    Workbench *bench = open_town();
    app_act(&app, (Action){WORLD_TAB, TAB_SETTINGS});
    int track = find_in_column(850, 90, COLOR_RULE);
    button(SDL_MOUSEBUTTONDOWN, (Vec){850, (float)track + 18});
    ck_assert(bench->grip.held && bench->grip.slider == 0);
    close_town();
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
        ASSERT_OK(app_open(&app, "hall.town", &error));
        for (int frame = 0; frame < 5; frame++) {
            ck_assert((find_in_column(360, 0, green) != NONE) == (frame >= 3 && !inflow));
            app_act(&app, (Action){ACTION_NEXT_FRAME, 0});
        }
    }
    close_town();
}
END_TEST

TEST_SUITE("map view", a_moved_backdrop_ends_up_like_a_fresh_one,
           a_click_picks_the_actor_and_the_camera_keeps_it_in_sight,
           escape_and_another_scene_call_a_drag_off, picking_a_tool_leaves_the_map_where_it_is,
           a_slider_takes_a_press_well_below_its_track,
           a_banner_comes_with_the_last_exit_unless_more_people_will_come,
           the_gallery_opens_a_scenario_with_the_pointer_and_its_first_page)
