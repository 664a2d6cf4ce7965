#include "app/screen.h"
#include "support/player.h"
#include "support/shell.h"
#include "view/world/panel/panel.h"

static App *app;
static Model noisy;
static int note_count;

/* As long as a note can be. */
static void add_notes(const void *state, Notes *notes) {
    (void)state;
    const char *text = "";
    while (strlen(text) < MESSAGE_SIZE) {
        text = formatted("%sDie Höchstgeschwindigkeit muss GRÖSSER sein. ", text);
    }
    for (int i = 0; i < note_count; i++) {
        notes_add(notes, "my.town", i + 1, "%s", text);
    }
}

static void open_with_notes(int count) {
    app = player_open("ring", 800, 600);
    noisy = world_model;
    noisy.add_notes = add_notes;
    app_top(app)->simulation->model = &noisy;
    note_count = count;
}

START_TEST(notes_show_until_they_are_put_away_and_again_for_a_new_one) {
    open_with_notes(0);
    app->ui.in_window = true;
    ck_assert_int_eq(player_count(ACTION_NOTES, 0), 0);
    note_count = 1;
    player_tick(0.25);
    ck_assert_uint_eq(app->notes.notes.count, 1);
    ck_assert_int_eq(player_count(ACTION_NOTES, 0), 2); /* the badge, and the card's button */
    player_click(ACTION_NOTES, 0);
    player_keys("n r");
    ck_assert_int_eq(player_count(ACTION_NOTES, 0), 1);
    player_click(ACTION_NOTES, 0);
    ck_assert_int_eq(player_count(ACTION_NOTES, 0), 2);
    player_keys("exclam");
    note_count = 2;
    ck_assert_int_eq(player_count(ACTION_NOTES, 0), 2);
    player_keys("2");
    ck_assert_int_eq(player_count(ACTION_NOTES, 0), 0);
    player_close();
}
END_TEST

START_TEST(each_of_the_longest_notes_can_be_read_whole) {
    open_with_notes(MAX_NOTES);
    app->ui.in_window = true;
    for (int i = 1; i < MAX_NOTES; i++) {
        player_click(ACTION_SHOW_NOTE, i);
        Rect rest = screen_scene_area(&app->ui);
        notes_card_draw(&app->notes, &app->ui, &rest, true);
        ck_assert_float_gt(rest.h, screen_scene_area(&app->ui).h / 2);
    }
    player_click(ACTION_SHOW_NOTE, 0);
    player_close();
}
END_TEST

START_TEST(the_card_leaves_the_tabs_of_the_town_free) {
    open_with_notes(1);
    app->ui.in_window = true;
    for (PanelTab tab = 0; tab < PANEL_TABS; tab++) {
        player_click(WORLD_TAB, (int)tab);
    }
    player_close();
}
END_TEST

START_TEST(a_headless_picture_has_only_the_badge) {
    open_with_notes(3);
    ck_assert_int_eq(player_count(ACTION_NOTES, 0), 1);
    player_close();
}
END_TEST

START_TEST(an_option_for_a_scene_that_is_not_played_gets_a_note) {
    const char *run = "gridtown --headless --frames 1 --json";
    ASSERT_CONTAINS(shell_output(formatted("%s --games 5", run)), "--games has no effect");
    ASSERT_CONTAINS(shell_output(formatted("%s craps --sequence RS", run)), "--scene rpsls");
    ASSERT_CONTAINS(shell_output(formatted("%s craps --set cars.count=3", run)), "--scene world");
    ck_assert_str_eq(shell(formatted("%s craps --games 5", run)).err, "");
    ck_assert_str_eq(shell(formatted("%s --games 5 --save all.run", run)).err, "");
}
END_TEST

START_TEST(how_a_map_was_made_waits_behind_the_badge) {
    write_file("a.town", "[trips]\n[streets]\nnote limits_guessed 1\nstreet 0,50 300,50\n");
    app = player_open("a.town", 800, 600);
    app->ui.in_window = true;
    ck_assert_int_eq(player_count(ACTION_NOTES, 0), 1);
    player_click(ACTION_NOTES, 0);
    ck_assert_int_eq(player_count(ACTION_NOTES, 0), 2);
    player_close();
}
END_TEST

TEST_SUITE("notes card", how_a_map_was_made_waits_behind_the_badge,
           an_option_for_a_scene_that_is_not_played_gets_a_note,
           notes_show_until_they_are_put_away_and_again_for_a_new_one,
           each_of_the_longest_notes_can_be_read_whole, the_card_leaves_the_tabs_of_the_town_free,
           a_headless_picture_has_only_the_badge)
