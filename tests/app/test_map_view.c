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
    Vec at = camera_to_screen(
        camera, inspector_position(scene_world(scene), inspect_actor(scene_world(scene), id), 1));
    button(SDL_MOUSEBUTTONDOWN, at);
    button(SDL_MOUSEBUTTONUP, at);
    ck_assert_int_eq(bench->selected, id);
    app_act(&app, (Action){WORLD_FOLLOW, 0});
    app_act(&app, (Action){WORLD_ZOOM, 2});
    for (int frame = 1; frame <= 60; frame++) {
        ASSERT_OK(simulation_step(scene->simulation, &error));
        if (frame % 20 == 0) {
            draw();
            at = inspector_position(scene_world(scene), inspect_actor(scene_world(scene), id), 1);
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

TEST_SUITE("map view", a_moved_backdrop_ends_up_like_a_fresh_one,
           a_click_picks_the_actor_and_the_camera_keeps_it_in_sight,
           escape_and_another_scene_call_a_drag_off,

           the_gallery_opens_a_scenario_with_the_pointer_and_its_first_page)
