/* The source page, and writing a dice game in it. */
#include "app/dice/dice_scene.h"
#include "app/files/work.h"
#include "app/pages/new/new_page.h"
#include "app/pages/source/source_page.h"
#include "dice/exact.h"
#include "dice/match.h"
#include "support/desktop.h"
#include "support/player.h"

#include <png.h>

static App *app;
static Error error;

static const Document *open_source(const char *name) {
    app = player_open(name, 1280, 720);
    app->ui.in_window = true;
    player_keys("s u");
    player_tick(0);
    return source_document(app->page);
}

static const char *text_of(const Document *document) {
    player_tick(0);
    return buffer_text(&document->field.text);
}

/* Both count from 0, among those in sight. */
static Vec cell(int line, int column) {
    player_tick(0);
    Rect text = app->ui.panes[PANE_SOURCE].rect;
    return (Vec){text.x + (float)column * TEXT_CELL.x + 1,
                 text.y + ((float)line + 0.5F) * TEXT_CELL.y};
}

static const char *selected(const TextField *field) {
    TextRange range = text_field_selection(field);
    return formatted("%.*s", (int)(range.end - range.start), field->text.data + range.start);
}

static void press_with(Vec at, int clicks, unsigned modifiers) {
    input_handle(app, &(InputEvent){INPUT_PRESS, .x = at.x, .y = at.y, .clicks = clicks,
                                    .modifiers = modifiers});
    player_mouse(INPUT_RELEASE, 1, at);
}

START_TEST(the_mouse_selects_and_scrolls) {
    const Document *document = open_source("school");
    press_with(cell(3, 2), 2, 0);
    ck_assert_str_eq(selected(&document->field), "title");
    press_with(cell(3, 12), 1, WITH_SHIFT);
    ck_assert_str_eq(selected(&document->field), "title = Fire");
    player_mouse(INPUT_PRESS, 1, cell(2, 1));
    player_mouse(INPUT_MOVE, 1, cell(3, 5));
    ck_assert_str_eq(selected(&document->field), "world]\ntitle");
    player_mouse(INPUT_MOVE, 1, (Vec){cell(0, 0).x, 719});
    for (int i = 0; i < 30; i++) {
        player_tick(0);
    }
    ASSERT_CONTAINS(selected(&document->field), "[people 6b]");
    player_close();
}
END_TEST

START_TEST(a_second_click_in_a_field_places_the_caret) {
    app = player_open("potluck", 1280, 720);
    Rect rect = player_find(ACTION_FOCUS, DICE_FIELD_GAMES);
    player_click_at(rect_center(rect));
    ck_assert_str_eq(selected(&app_top(app)->fields[DICE_FIELD_GAMES]), "1000");
    player_click_at((Vec){rect.x + 19, rect_center(rect).y});
    player_type("7");
    ck_assert_str_eq(app_top(app)->fields[DICE_FIELD_GAMES].text.data, "17000");
    player_close();
}
END_TEST

START_TEST(drawing_shows_in_the_text_and_typing_in_the_town) {
    write_file("my.town", "[people]\ncount = 1\n[map]\n...\n...\n...\n");
    const Document *document = open_source("my.town");
    ASSERT_OK(scene_apply(app_top(app), "paint 1,1 #", &error));
    player_settle();
    ASSERT_CONTAINS(text_of(document), "...\n.#.\n...\n");
    player_click_at(cell(1, 30));
    player_keys("BackSpace 3");
    ck_assert(text_of(document) && scene_is_unsaved(app_top(app)));
    player_click(ACTION_CLOSE_PAGE, 0);
    ck_assert_str_eq(app_top(app)->simulation->setup.text,
                     "[people]\ncount = 3\n[map]\n...\n.#.\n...\n");
    player_close();
}
END_TEST

START_TEST(a_text_with_a_mistake_is_marked_and_kept) {
    write_file("my.town", "[people]\ncount = 1\n[map]\n...\n...\n");
    const Document *document = open_source("my.town");
    player_click_at(cell(1, 2));
    player_type("x");
    player_settle();
    ck_assert(document->marks.items[0].is_mistake && document->marks.items[0].line == 2);
    ck_assert_ptr_null(strstr(message_text(&document->marks.items[0].words), "my.town"));
    player_keys("Escape");
    ck_assert(app->notice.is_error);
    ASSERT_OK(scene_apply(app_top(app), "paint 1,1 #", &error));
    player_keys("u u");
    ASSERT_CONTAINS(text_of(document), "coxunt");
    ck_assert(document->is_stale);
    player_click(SOURCE_DISCARD, 0);
    ck_assert_str_eq(text_of(document), "[people]\ncount = 1\n[map]\n...\n.#.\n");
    player_click(SOURCE_UNDO, 0);
    ASSERT_CONTAINS(text_of(document), "coxunt");
    player_close();
}
END_TEST

START_TEST(mistakes_and_notes_of_a_game_have_their_places) {
    write_file("my.dice", "roll r = d6\nif r == 7\n    pay 1 from A to B\nend\npay r from B to A");
    const Document *document = open_source("my.dice");
    player_settle();
    ck_assert(!document->marks.items[0].is_mistake && document->marks.items[0].line == 2);
    player_type("\nwin  nobody");
    player_keys("ctrl+Return");
    const Mark *mark = document->marks.items;
    ck_assert(app->page && mark->is_mistake && mark->line == 6 && mark->column == 6);
    player_close();
}
END_TEST

START_TEST(typed_params_are_in_the_source_and_a_revision_can_be_undone) {
    write_file("my.dice", "param n = 1 + 1  # coins\r\npay n from A to B\r\n");
    app = player_open("my.dice", 1280, 720);
    player_click(ACTION_FOCUS, DICE_FIELD_PARAMS);
    player_keys("5 Return u");
    ck_assert_str_eq(text_of(source_document(app->page)),
                     "param n = 5  # coins\npay n from A to B\n");
    player_type("pay 1 from A to B");
    player_click(SOURCE_RUN, 0);
    const Scene *scene = app_top(app);
    ck_assert(scene->pace.fast_forward);
    while (scene->pace.fast_forward) {
        player_tick(0.1);
    }
    ck_assert(scene->pace.running && scene_is_finished(scene));
    ck_assert_int_eq(((const DiceMatch *)scene->simulation->state)->tally.gain, -6000);
    ck_assert(!app->page && scene_is_unsaved(scene));
    app->ui.in_window = true;
    player_click(ACTION_PAGE, PAGE_SOURCE);
    player_click(SOURCE_REPORT, 0);
    player_type("mine\n");
    ASSERT_CONTAINS(read_file("mine.html", NULL), "pay 1 from A to B");
    player_click(ACTION_CLOSE_PAGE, 0);
    player_keys("ctrl+z");
    ck_assert_ptr_null(strstr(scene->simulation->setup.text, "pay 1"));
    player_close();
}
END_TEST

START_TEST(every_snippet_makes_a_game) {
    for (int i = 0; i < snippet_count(&(Block){.dialect = &dice_dialect}); i++) {
        TextEditor editor = {.nesting = program_line_nesting};
        TextField field = {.editor = &editor};
        Block game = {.dialect = &dice_dialect};
        ASSERT_OK(text_field_insert(&field, "q = [4]\nfor n = 1 to 1\n\nend\n", &error));
        text_field_select(&field, 23, 23);
        ASSERT_OK(snippet_insert(&field, game, 0, &error) &&
                  snippet_insert(&field, game, 2, &error) &&
                  snippet_insert(&field, game, i, &error));
        DiceRules *rules =
            dice_rules_create(&(DiceSource){.file = "", .text = field.text.data}, &error);
        ck_assert_msg(rules, "%s\n%s", field.text.data, error_text(&error));
        dice_rules_destroy(rules);
        text_editor_clear(&editor);
        buffer_free(&field.text);
    }
}
END_TEST

/* Whether a screenshot of the real window has the player's pixels in its lower right quarter, where
 * the verdicts are. */
static bool window_shows_verdict(Image expected) {
    const char *path = "recordings/gridtown-001.png";
    desktop_do("key F12");
    shell_output(formatted("timeout 20 sh -c 'until test -s %s; do sleep 0.05; done'", path));
    png_image file = {.version = PNG_IMAGE_VERSION};
    ck_assert(png_image_begin_read_from_file(&file, path));
    file.format = PNG_FORMAT_RGB;
    uint8_t *bytes = kept(malloc(3 * image_area(expected)));
    ck_assert(png_image_finish_read(&file, NULL, bytes, 0, NULL) && remove(path) == 0);
    int different = 0;
    for (int y = 380; y < 640; y++) {
        for (int i = y * expected.width + 900; i < y * expected.width + 1190; i++) {
            different += bytes[3 * i + 1] != pixel_green(expected.pixels[i]);
        }
    }
    return different == 0;
}

/* Two dice make 8 or more in 15 of 36 ways, so A gains (3 * 15 - 1 * 21) / 36 = 2/3 a game. */
START_TEST(a_pupil_writes_a_game_and_gets_its_verdict) {
    Desktop desktop = desktop_open("--size 1280x720");
    app = player_open(NULL, 1280, 720);
    player_mirror();
    player_click(ACTION_MENU, 0);
    player_click(ACTION_PAGE, PAGE_NEW);
    player_click(NEW_KIND, NEW_DICE);
    desktop_await(&desktop, "dice");
    player_click_at(cell(0, 0));
    player_keys("ctrl+a Delete");
    player_click(SOURCE_SNIPPET, 1);
    player_type("\nif r >= 8\npay 3 from B to A");
    player_click(SOURCE_SNIPPET, 4);
    player_click(SOURCE_SNIPPET, 5);
    player_type("\nend");
    player_click(SOURCE_RUN, 0);
    desktop_await(&desktop, "dice - running - medium - frame 1000$");

    const Scene *scene = app_top(app);
    while (!scene_is_finished(scene)) {
        player_tick(0.1);
    }
    const DiceMatch *match = scene->simulation->state;
    DiceExact exact;
    ASSERT_OK(
        dice_exact_solve(match->rules, (DiceBudget){.steps = DICE_FULL_STEPS}, &exact, &error));
    ck_assert_str_eq(exact.means[DICE_A].fraction, "2/3");
    dice_exact_free(&exact);
    ck_assert_int_eq(dice_match_verdict(match, DICE_DEFAULT_MARGIN).ruling, DICE_FAVORS_A);
    for (int tries = 0; !window_shows_verdict(player_settle()); tries++) {
        ck_assert_int_lt(tries, 30);
    }
    desktop_do("key ctrl+q d");
    ck_assert_int_eq(shell_finish(desktop.program).status, 0);
    desktop_close_display(&desktop);
    player_close();
}
END_TEST

START_TEST(a_phone_has_room_for_a_short_script) {
    app = player_open("challenge-post", 390, 780);
    player_use_tablet();
    player_keys("u");
    player_tick(0);
    ck_assert_float_ge(app->ui.panes[PANE_SOURCE].rect.h, 10 * TEXT_CELL.y);
    player_click(SOURCE_TEXT, 0);
    player_type("x"); /* which adds Discard to the buttons */
    ck_assert_float_ge(player_find(SOURCE_BREAKPOINT, 0).w, 28);
    player_close();
}
END_TEST

TEST_SUITE("source", a_phone_has_room_for_a_short_script, the_mouse_selects_and_scrolls,
           a_second_click_in_a_field_places_the_caret,
           drawing_shows_in_the_text_and_typing_in_the_town,
           a_text_with_a_mistake_is_marked_and_kept, mistakes_and_notes_of_a_game_have_their_places,
           typed_params_are_in_the_source_and_a_revision_can_be_undone, every_snippet_makes_a_game,
           a_pupil_writes_a_game_and_gets_its_verdict)
