/* The window among keyboards, screensavers and file managers. */
#include "app/alert.h"
#include "platform/clock.h"
#include "platform/window.h"
#include "support/desktop.h"

#include <SDL.h>

/* X's key codes, which name places: here by what an American keyboard has there. */
#define AT_Q "24"
#define AT_Y "29"
#define AT_A "38"
#define AT_S "39"
#define AT_Z "52"
#define AT_1 "10"
#define AT_2 "11"
#define AT_KEYPAD_2 "88"
#define CONTROL "37"
#define SHIFT "50"

static Desktop open_with_layout(const char *layout, const char *arguments) {
    Desktop desktop = desktop_open_display();
    /* The first key that xdotool presses makes its keyboard the one whose layout counts. */
    desktop_do("key " SHIFT);
    shell_output(formatted("setxkbmap %s", layout));
    desktop_run(&desktop, formatted("gridtown --size 800x600 %s", arguments), "Gridtown - ");
    return desktop;
}

START_TEST(letters_work_on_every_layout) {
    static const struct {
        const char *name, *z, *q;
    } layouts[] = {{"ru", AT_Z, AT_Q}, {"gr", AT_Z, AT_Q}, {"de", AT_Y, AT_Q}, {"fr", "25", AT_A}};
    write_file("my.town", "[map]\n.\n");
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        Desktop desktop = open_with_layout(layouts[i].name, "my.town --save my.run");
        desktop_do("key " AT_S);
        desktop_await(&desktop, "paused");
        desktop_do("key 26 mousemove 300 300 click 1 click 1"); /* the eraser, twice */
        desktop_do(formatted("key " CONTROL "+%s " AT_2, layouts[i].z));
        desktop_await(&desktop, "dice");
        desktop_do(formatted("key " CONTROL "+%s", layouts[i].q));
        ck_assert_int_eq(shell_finish(desktop.program).status, 0);
        desktop_close_display(&desktop);
        ck_assert_str_eq(shell_output("grep -c '^command ' my.run"), "1\n");
    }
}
END_TEST

START_TEST(caps_lock_makes_capitals_but_leaves_undo_alone) {
    write_file("my.town", "[map]\n.\n");
    Desktop desktop = desktop_open("my.town --size 800x600 --save my.run");
    desktop_do("key w mousemove 300 300 click 1 key Caps_Lock " CONTROL "+" AT_Z " 3 " AT_S);
    desktop_await(&desktop, "rpsls - running - medium - frame 1$");
    ck_assert_int_eq(desktop_close(&desktop).status, 0);
    ck_assert_str_eq(shell_output("grep '^command ' my.run"), "command 0 throw S\n");
}
END_TEST

START_TEST(shift_and_a_digit_count_as_what_they_type) {
    static const char *const layouts[][2] = {{"us", "dice"}, {"de", "dice"}, {"fr", "world"}};
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        Desktop desktop = open_with_layout(layouts[i][0], "--scene dice");
        desktop_do("key " SHIFT "+" AT_1 " " AT_S);
        ASSERT_CONTAINS(desktop_await(&desktop, "paused"), layouts[i][1]);
        ck_assert_int_eq(desktop_close(&desktop).status, 0);
    }
}
END_TEST

START_TEST(the_keypad_has_digits_only_with_num_lock) {
    Desktop desktop = desktop_open("--size 800x600");
    desktop_do("key s r n " AT_KEYPAD_2 " 79"); /* down, and Home */
    desktop_do("key v");
    desktop_await(&desktop, "world - paused - fast - frame 0$");
    desktop_do("key Num_Lock " AT_KEYPAD_2);
    desktop_await(&desktop, "dice");
    ck_assert_int_eq(desktop_close(&desktop).status, 0);
}
END_TEST

static bool ask_about_screensaver(void *allowed, Tick *tick, Error *error) {
    (void)error;
    *(bool *)allowed = SDL_IsScreenSaverEnabled();
    tick->quit = true;
    return true;
}

START_TEST(the_screensaver_stays_on) {
    bool allowed = false;
    Error error;
    ck_assert_int_eq(setenv("SDL_VIDEODRIVER", "dummy", 1), 0);
    WindowClient client = {64,       64,   (const uint32_t[]){0}, 1,
                           &allowed, NULL, ask_about_screensaver, NULL};
    ASSERT_OK(window_run(&client, &error));
    ck_assert(allowed);
}
END_TEST

START_TEST(from_the_desktop_a_mistake_shows_in_a_window) {
    write_file("bad.town", "[carz]\n");
    const char *entry = shell_output("sed -n 's/^Exec=\\(.*\\)%f$/\\1bad.town/p' "
                                     "\"$GRIDTOWN_SOURCE/assets/desktop/gridtown.desktop\"");
    Desktop desktop = desktop_open_display();
    Outcome plain = shell("gridtown bad.town");
    desktop_run(&desktop, entry, "Gridtown cannot go on");
    Outcome shown = desktop_close(&desktop);
    ck_assert(plain.status == 1 && shown.status == 1);
    ck_assert_str_eq(shown.err, plain.err);
    assert_refused(formatted("env -u DISPLAY %s", entry), 1, "bad.town:1:");
}
END_TEST

START_TEST(so_it_does_if_the_bare_program_has_nobody_to_tell) {
    static const char *const logs[] = {"2>/dev/null", "2>>.xsession-errors"};
    write_file("bad.town", "[carz]\n");
    for (size_t i = 0; i < COUNT_OF(logs); i++) {
        Desktop desktop = desktop_open_display();
        double start = monotonic_seconds();
        shell("setsid -w gridtown bad.town 2>errors; setsid -w gridtown bad.town 2>&1 | cat; "
              "setsid -w gridtown bad.town --frames 1 2>/dev/null");
        ck_assert_double_lt(monotonic_seconds() - start, 20);
        desktop_run(&desktop, formatted("setsid gridtown bad.town %s", logs[i]),
                    "Gridtown cannot go on");
        ck_assert_int_eq(desktop_close(&desktop).status, 1);
    }
}
END_TEST

START_TEST(an_alert_can_close_by_itself) {
    Error error;
    error_set(&error, "there is no home folder");
    ck_assert_int_eq(setenv("SDL_VIDEODRIVER", "dummy", 1), 0);
    double start = monotonic_seconds();
    alert_show(&error, 0.5);
    ck_assert_double_ge(monotonic_seconds() - start, 0.5);
}
END_TEST

START_TEST(so_does_a_failure_later_on) {
    Desktop desktop = desktop_open_display();
    desktop_run(&desktop, "gridtown --show-errors --frames 1 --size 320x240 --stats /dev/full",
                "Gridtown cannot go on");
    ck_assert_int_eq(desktop_close(&desktop).status, 1);
}
END_TEST

TEST_SUITE("desktop", the_screensaver_stays_on, letters_work_on_every_layout,
           caps_lock_makes_capitals_but_leaves_undo_alone, the_keypad_has_digits_only_with_num_lock,
           from_the_desktop_a_mistake_shows_in_a_window,
           so_it_does_if_the_bare_program_has_nobody_to_tell, an_alert_can_close_by_itself,
           shift_and_a_digit_count_as_what_they_type, so_does_a_failure_later_on)
