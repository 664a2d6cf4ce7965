/* What the Results page gives to hand in. */
#include "app/pages/results/changes.h"
#include "app/pages/results/exports.h"
#include "app/pages/results/results_page.h"
#include "base/text.h"
#include "support/player.h"
#include "support/shell.h"
#include "support/suite.h"
#include "view/translate.h"

#include <string.h>

/* Without roads a cell is 0.4 m and a frame 0.3 s, so 0.75 cells a frame are 1 m/s. */
static const char one_door[] = "[world]\ntitle = <b>Hall & co\nabout = A rough scale.\n"
                               "[people]\ncount = 12\nbehavior = exit\nspeed = 0.75\n"
                               "[people old]\ncount = 1\nbehavior = exit\n"
                               "[map]\n########\n#......X\n#......#\n#......#\n########\n";
static const char two_doors[] = "[people]\ncount = 12\nbehavior = exit\nspeed = 0.9\n"
                                "[people guests]\ncount = 2\nbehavior = exit\n"
                                "[map]\n########\nX......X\nX......#\n#......#\n########\n";

static App *open_hall(bool compared) {
    Error error;
    write_file("hall.town", one_door);
    App *app = player_open("hall.town", 1280, 720);
    Project *project = &app->workspace.session->project;
    ASSERT_OK(project_set_author(project, "<script>Zoë", &error));
    if (compared) {
        ASSERT_OK(project_add_variant(project, "One \"door\"", one_door, &error) &&
                  project_add_variant(project, "<img src=x>", two_doors, &error));
    }
    app_act(app, (Action){ACTION_PAGE, PAGE_RESULTS});
    player_settle();
    if (compared) {
        player_click(RESULTS_COMPARE, 0);
        player_settle();
    }
    return app;
}

static const char *export(App *app, const Export *what, const char *path) {
    Writer out;
    Error error;
    ASSERT_OK(writer_open(&out, path, &error) &&
              what->write(&app->pages[PAGE_RESULTS], &out, &error) && writer_close(&out, &error));
    return read_file(path, NULL);
}

START_TEST(a_report_names_the_changes_in_real_units) {
    const char *html = export(open_hall(true), &report_export, "r.html");
    ASSERT_CONTAINS(html, "<p>A rough scale.</p>");
    ASSERT_CONTAINS(html, "<li>Wall → Exit: 2 cells of 0.4 m</li>");
    ASSERT_CONTAINS(html, ": 1 m/s → 1.2 m/s</li>");
    ASSERT_CONTAINS(html, "<li>Added: People: guests</li>");
    ASSERT_CONTAINS(html, "<li>Removed: People: old</li>");
    ASSERT_CONTAINS(html, "class=finding");
    player_close();
}
END_TEST

START_TEST(a_street_is_listed_although_its_name_ends_anothers) {
    Scenario towns[2] = {0};
    Error error;
    for (int i = 0; i < 2; i++) {
        char text[200];
        text_format(text, sizeof text,
                    "[streets]\nstreet \"Old Road\" limit=%d 0,50 300,50\n"
                    "street \"Road\" limit=%d 300,50 300,200\n",
                    30 + 20 * i, 30 + 20 * i);
        ASSERT_OK(scenario_read(&towns[i], "a.town", text, &error));
        towns[i].map_fingerprint = scenario_fingerprint_map(&towns[i]);
    }
    Buffer changes = {0};
    changes_print(&towns[0], &towns[1], &changes);
    ck_assert_str_eq(buffer_text(&changes), "Old Road: changed\nRoad: changed\n");
    buffer_free(&changes);
    scenario_destroy(&towns[0]);
    scenario_destroy(&towns[1]);
}
END_TEST

START_TEST(a_report_keeps_text_as_text_and_needs_no_other_file) {
    const char *html = export(open_hall(true), &report_export, "r.html");
    ASSERT_CONTAINS(html, "<h1>&#60;b&#62;Hall &#38; co</h1>");
    ASSERT_CONTAINS(html, "&#60;script&#62;Zoë");
    ck_assert(!strstr(html, "<script") && !strstr(html, "<img src") && !strstr(html, "http:"));

    /* Two maps and a plot, which another program's decoder has to accept. */
    ck_assert_str_eq(
        shell_output("sed -n 's/.*base64,\\(.*\\)\">$/\\1/p' r.html | while read -r p; do "
                     "echo $p | base64 -d > p.png && tail -c 8 p.png | head -c 4; done"),
        "IENDIENDIEND");
    player_close();
}
END_TEST

START_TEST(the_reports_command_gives_the_tables_runs) {
    App *app = open_hall(true);
    export(app, &report_export, "r.html");
    export(app, &table_export, "t.csv");
    write_file("1.town", one_door);
    write_file("2.town", two_doors);
    const char *command =
        shell_output("sed -n 's/^<pre>\\(gridtown .*\\)<.pre>/\\1/p' r.html | tr -d '\\n'");
    ck_assert_str_eq(shell_output(formatted("%s --stats - | sed 's/.*,//'", command)),
                     shell_output("sed 's/.*,//' t.csv"));

    Error error;
    ASSERT_OK(language_choose(LANGUAGE_GERMAN, &error));
    ASSERT_CONTAINS(export(app, &table_export, "t.csv"), "run;scenario;");
    ASSERT_CONTAINS(export(app, &dice_report_export, "d.html"), ">ja</text>");
    ASSERT_OK(language_choose(LANGUAGE_ENGLISH, &error));
    player_close();
}
END_TEST

START_TEST(a_figure_has_the_label_that_the_german_map_shows) {
    Error error;
    ASSERT_OK(language_choose(LANGUAGE_GERMAN, &error));
    App *app = player_open("epidemic", 800, 600);
    player_keys("n k");
    ASSERT_CONTAINS(export(app, &report_export, "r.html"), "Gruppe „Kranke“");
    player_close();
    ASSERT_OK(language_choose(LANGUAGE_ENGLISH, &error));
}
END_TEST

START_TEST(a_note_names_its_line_in_words) {
    write_file("idle.town", "[zone gate]\narea = 2,0,3,0\n[map]\n>>>>>>>>\n");
    App *app = player_open("idle.town", 800, 600);
    ASSERT_CONTAINS(export(app, &report_export, "r.html"),
                    "<p>idle.town, in line 1 of its source: ");
    player_close();
}
END_TEST

START_TEST(without_a_comparison_it_is_about_the_present_run) {
    App *app = open_hall(false);
    Error error;
    for (int frame = 0; frame < 100; frame++) {
        ASSERT_OK(scene_step(app_top(app), &error));
    }
    const char *json = shell_output("gridtown hall.town --headless --frames 100 --json");
    const char *html = export(app, &report_export, "r.html");
    ASSERT_CONTAINS(html, formatted("<td>%.3g s</td>", json_number(json, "evacuation_seconds")));
    ASSERT_CONTAINS(html, "one run of 30 s (100 frames) with seed 1");

    html = export(app, &dice_report_export, "r.html");
    ASSERT_CONTAINS(html, "<svg ");
    ASSERT_CONTAINS(html, "Games played: 0, with seed 1");
    player_keys("k 2");
    player_settle();
    ASSERT_CONTAINS(export(app, &dice_report_export, "r.html"), "The exact answer");
    player_keys("e");
    ck_assert(!strstr(export(app, &dice_report_export, "r.html"), "The exact answer"));
    write_file("coins.dice", "roll r = 2d2\nheads = count(r, 2)\nshow heads\n");
    app_open(app, "coins.dice");
    player_settle();
    html = export(app, &dice_report_export, "r.html");
    ASSERT_CONTAINS(html, "2 → 1: heads = 1 (1/4)");
    ASSERT_CONTAINS(html, "<td>1/2</td>");
    ASSERT_CONTAINS(export(app, &dice_table_export, "t.csv"), "\nheads,1,1,0,,0.5,1/2,");
    player_close();
}
END_TEST

TEST_SUITE("report", a_report_names_the_changes_in_real_units,
           a_street_is_listed_although_its_name_ends_anothers,
           a_report_keeps_text_as_text_and_needs_no_other_file,
           the_reports_command_gives_the_tables_runs,
           a_figure_has_the_label_that_the_german_map_shows, a_note_names_its_line_in_words,
           without_a_comparison_it_is_about_the_present_run)
