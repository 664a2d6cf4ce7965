#include "app/app.h"
#include "app/dice/fields.h"
#include "app/dice/solver.h"
#include "app/input.h"
#include "base/hash.h"
#include "dice/match.h"
#include "support/desktop.h"
#include "view/rpsls/card.h"

#include <SDL.h>

enum { VIEWS = 5 };

/* The scene without a window. */
typedef struct Lab {
    Session session;
    App app;
} Lab;

static App *lab_open(Lab *lab, const char *name) {
    SessionRequest request = session_request();
    request.name = name;
    Error error;
    ASSERT_OK(session_open(&lab->session, &request, &error));
    ASSERT_OK(app_create(&lab->app, &lab->session, name, NULL, &error));
    return &lab->app;
}

static void lab_close(Lab *lab) {
    app_destroy(&lab->app);
    session_destroy(&lab->session);
}

static const DiceMatch *match_of(App *app) {
    return app_top(app)->simulation->state;
}

static void press(App *app, SDL_Keycode code) {
    app_act(app, key_find(dice_scene.keys, code, 0)->action);
}

static void type_into(App *app, int field, const char *text) {
    Error error;
    app_act(app, (Action){ACTION_FOCUS, field});
    text_field_edit(&app_top(app)->fields[field], SDLK_DELETE);
    ASSERT_OK(text_field_insert(&app_top(app)->fields[field], text, &error));
    app_act(app, (Action){ACTION_FOCUS, NO_FOCUS});
}

static void play_throws(App *app, int throws) {
    for (int i = 0; i < throws; i++) {
        app_act(app, (Action){ACTION_NEXT_FRAME, 0});
    }
}

static uint64_t look_at(App *app, PixelBox box) {
    Image image;
    Error error;
    ASSERT_OK(app_draw(app, 800, 600, &image, &error));
    uint64_t hash = 0;
    for (int y = box.top; y < box.bottom; y++) {
        hash = hash_bytes(hash, (const char *)&image.pixels[y * image.width + box.left],
                          sizeof *image.pixels * (size_t)(box.right - box.left));
    }
    return hash;
}

/* Both leave out the scroll bars. */
static const PixelBox lines_box = {580, 100, 760, 240};
static const PixelBox view_box = {270, 300, 760, 530};

static void assert_same_games(const char *scene, const char *console_arguments) {
    const char *console = shell_output(formatted("gridtown dice %s --json", console_arguments));
    const char *names[] = {"games", "gain_a", "gain_b", "wins_a", "wins_b", "mean"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        ck_assert_str_eq(json_value(scene, names[i]), json_value(console, names[i]));
    }
}

static long throws_of(const char *arguments) {
    const char *command = formatted("gridtown %s --headless --frames 1000000 --json", arguments);
    return (long)json_number(shell_output(command), "frames");
}

START_TEST(the_window_plays_the_same_games_as_the_console) {
    const char *typed = "--scene dice --seed 7 --games 6 --every 2 --set limit=5";
    Desktop desktop = desktop_open("--scene dice --seed 7 --size 800x600 --json");
    desktop_do("key s Return 6 Tab 2 Tab Tab 5 Return n n n");
    desktop_await(&desktop, "dice - paused - medium - frame 3$");
    desktop_do("key Return 0 Return Return Tab x Return Prior n");
    desktop_await(&desktop, "frame 4$");
    desktop_do("key v s");
    desktop_await(&desktop, formatted("running - fast - frame %ld$", throws_of(typed)));
    Outcome outcome = desktop_close(&desktop);
    ck_assert_int_eq(outcome.status, 0);
    assert_same_games(outcome.out, "--seed 7 --games 6 --set limit=5");
    ck_assert_str_eq(outcome.out,
                     shell_output(formatted("gridtown %s --headless --frames 999 --json", typed)));
}
END_TEST

START_TEST(a_bad_number_is_explained_and_changes_nothing) {
    static const struct {
        int field;
        const char *typed, *message, *restored;
    } cases[] = {
        {DICE_FIELD_GAMES, "0", "games must be a whole number from 1 to", "1000"},
        {DICE_FIELD_GAMES, "99999999999999999999", "not '99999999999999999999'", "1000"},
        {DICE_FIELD_EVERY, "-5", "k must be a whole number from 1 to", "50"},
        {DICE_FIELD_PARAMS, "2.5", "ante must be a whole number, not '2.5'", "2"},
    };
    Lab lab;
    App *app = lab_open(&lab, "potluck");
    play_throws(app, 3);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        type_into(app, cases[i].field, cases[i].typed);
        ASSERT_CONTAINS(app->notice, cases[i].message);
        ck_assert_str_eq(buffer_text(&app_top(app)->fields[cases[i].field].text),
                         cases[i].restored);
        ck_assert_int_eq(app_top(app)->simulation->frame, 3);
    }
    lab_close(&lab);
}
END_TEST

START_TEST(games_and_params_can_be_changed) {
    Lab lab;
    App *app = lab_open(&lab, "potluck");
    type_into(app, DICE_FIELD_GAMES, " 400 ");
    ck_assert_int_eq(match_of(app)->every, 20);
    type_into(app, DICE_FIELD_PARAMS, "5");
    type_into(app, DICE_FIELD_PARAMS, "3");
    ASSERT_CONTAINS(match_of(app)->rules->texts.items[0].text, "pay 3 coins");
    ck_assert_uint_eq(app_top(app)->simulation->setup.settings.count, 1);
    press(app, SDLK_RIGHT);
    ck_assert_str_ne(match_of(app)->rules->title.text, "Pot luck");
    press(app, SDLK_LEFT);
    ASSERT_CONTAINS(match_of(app)->rules->texts.items[0].text, "pay 2 coins");
    ck_assert_int_eq(match_of(app)->games, 400);
    type_into(app, DICE_FIELD_GAMES, "");
    ck_assert_int_eq(match_of(app)->games, DICE_DEFAULT_GAMES);
    lab_close(&lab);
}
END_TEST

START_TEST(the_lines_follow_the_newest_unless_scrolled_back) {
    Lab lab;
    App *app = lab_open(&lab, "potluck");
    type_into(app, DICE_FIELD_EVERY, "1");
    play_throws(app, 100);
    uint64_t newest = look_at(app, lines_box);
    press(app, SDLK_PAGEUP);
    uint64_t older = look_at(app, lines_box);
    ck_assert_uint_ne(older, newest);
    play_throws(app, 100);
    ck_assert_uint_eq(look_at(app, lines_box), older);
    press(app, SDLK_END);
    newest = look_at(app, lines_box);
    play_throws(app, 100);
    ck_assert_uint_ne(look_at(app, lines_box), newest);
    lab_close(&lab);
}
END_TEST

START_TEST(odd_games_are_drawn_in_every_view_without_a_change) {
    static const char *const games[] = {
        ("die big = -9000000000, 7\nroll none = 0 of big\nroll all = 100 of big\n"
         "pay sum(all) + sum(none) from A to B\n"),
        "roll r = 1d6\npay 1 from pot to A\n",
        "stop\n",
    };
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        write_file("odd.dice", games[i]);
        Lab lab;
        App *app = lab_open(&lab, "odd.dice");
        play_throws(app, 4);
        uint64_t state = simulation_hash(app_top(app)->simulation);
        uint64_t before = 0;
        for (int view = 0; view < VIEWS; view++) {
            app_top(app)->pace.phase = (double)view / (VIEWS - 1);
            uint64_t picture = look_at(app, view_box);
            ck_assert_uint_ne(picture, before);
            before = picture;
            press(app, SDLK_t);
        }
        ck_assert_uint_eq(simulation_hash(app_top(app)->simulation), state);
        lab_close(&lab);
    }
}
END_TEST

START_TEST(with_a_window_the_solver_works_aside_and_follows_the_question) {
    ck_assert_int_eq(setenv("SDL_VIDEODRIVER", "dummy", 1), 0);
    ck_assert_int_eq(SDL_Init(SDL_INIT_VIDEO), 0);
    Lab lab;
    App *app = lab_open(&lab, "pig");
    const Setup *setup = &app_top(app)->simulation->setup;
    DiceSolver solver = {0};
    ck_assert(!dice_solver_ask(&solver, setup));
    Error error;
    ASSERT_OK(app_open(app, "potluck", &error));
    type_into(app, DICE_FIELD_PARAMS + 1, "9");
    while (!dice_solver_ask(&solver, setup)) {
        ck_assert(SDL_HasEvent(SDL_USEREVENT));
        SDL_Delay(1);
    }
    ck_assert_str_eq(solver.exact.mean.fraction, "-93853/472392");
    dice_solver_stop(&solver);
    lab_close(&lab);
    SDL_Quit();
}
END_TEST

START_TEST(the_structogram_looks_the_same_after_a_step_back) {
    Lab lab;
    App *app = lab_open(&lab, "craps");
    press(app, SDLK_t);
    press(app, SDLK_t);
    press(app, SDLK_t);
    play_throws(app, 4);
    app_act(app, (Action){ACTION_BACK, 1});
    uint64_t before = look_at(app, view_box);
    for (int i = 0; i < 3; i++) {
        play_throws(app, 1);
        app_act(app, (Action){ACTION_BACK, 1});
        ck_assert_uint_eq(look_at(app, view_box), before);
    }
    lab_close(&lab);
}
END_TEST

static const PixelBox answer_box = {580, 450, 760, 530};

static bool offers_the_answer(App *app) {
    look_at(app, answer_box);
    int places = 0;
    for (size_t i = 0; i < app->ui.hotspot_count; i++) {
        places += app->ui.hotspots[i].action.id == key_find(dice_scene.keys, SDLK_e, 0)->action.id;
    }
    return places == 2; /* the key bar, and the button in the answer's place */
}

START_TEST(a_window_hides_the_exact_answer_until_the_end_or_a_key) {
    Lab lab;
    App *app = lab_open(&lab, "chuckaluck");
    uint64_t answer = look_at(app, answer_box);
    ck_assert(!offers_the_answer(app));
    app->ui.in_window = true;
    type_into(app, DICE_FIELD_GAMES, "2");
    play_throws(app, 1);
    ck_assert(offers_the_answer(app) && !scene_is_finished(app_top(app)));
    ck_assert_uint_ne(look_at(app, answer_box), answer);
    play_throws(app, 1);
    app_top(app)->pace.phase = 1;
    ck_assert(scene_is_finished(app_top(app)));
    ck_assert_uint_eq(look_at(app, answer_box), answer);
    press(app, SDLK_e);
    ck_assert(offers_the_answer(app));
    press(app, SDLK_e);
    app_act(app, (Action){ACTION_RELOAD, 0});
    ck_assert_uint_eq(look_at(app, answer_box), answer);
    press(app, SDLK_RIGHT);
    press(app, SDLK_LEFT);
    ck_assert(offers_the_answer(app));
    lab_close(&lab);
}
END_TEST

START_TEST(a_click_on_the_last_picture_of_another_scene_does_nothing) {
    Lab lab;
    App *app = lab_open(&lab, NULL);
    app_act(app, (Action){ACTION_SCENE, SCENE_RPSLS});
    look_at(app, view_box);
    app_act(app, (Action){ACTION_SCENE, SCENE_DICE});
    int clicks = 0;
    for (size_t i = 0; i < app->ui.hotspot_count; i++) {
        Vec at = canvas_to_pixel(&app->ui.canvas, rect_center(app->ui.hotspots[i].rect));
        SDL_Event event = {.button = {.type = SDL_MOUSEBUTTONDOWN,
                                      .button = SDL_BUTTON_LEFT,
                                      .x = (int)at.x,
                                      .y = (int)at.y}};
        if (app->ui.hotspots[i].action.id == ACTION_OF_SCENE + CONTROL_BEST_OF) {
            input_handle(app, &event, 1);
            ck_assert_str_eq(app_top(app)->simulation->setup.name, "potluck");
            clicks++;
        }
    }
    ck_assert_int_eq(clicks, RPSLS_LENGTHS);
    lab_close(&lab);
}
END_TEST

TEST_SUITE("dice scene", a_bad_number_is_explained_and_changes_nothing,
           games_and_params_can_be_changed, the_lines_follow_the_newest_unless_scrolled_back,
           odd_games_are_drawn_in_every_view_without_a_change,
           with_a_window_the_solver_works_aside_and_follows_the_question,
           the_window_plays_the_same_games_as_the_console,
           the_structogram_looks_the_same_after_a_step_back,
           a_window_hides_the_exact_answer_until_the_end_or_a_key,
           a_click_on_the_last_picture_of_another_scene_does_nothing)
