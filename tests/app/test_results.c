#include "app/files/filing.h"
#include "app/pages/results/results.h"
#include "app/world/world_scene.h"
#include "support/player.h"
#include "support/shell.h"

#include <math.h>

#define ROOM(people, wall)                                                                         \
    "[people]\ncount = " people "\nbehavior = exit\narea = 1,1,12,6\n[map]\n##############\n"      \
    "#............#\n#............#\n" wall "............X\n" wall                                 \
    "............X\n#............#\n"                                                              \
    "#............#\n##############\n"

static const char one_door[] = ROOM("40", "#");
static const char two_doors[] = ROOM("40", "X");

static App *app;
static Page *page;

static void open_results(const char *name) {
    app = player_open(name, 800, 600);
    page = &app->pages[PAGE_RESULTS];
    player_keys("k");
}

static void open_town(const char *text) {
    write_file("a.town", text);
    open_results("a.town");
}

static void revise(const char *text) {
    Error error;
    ASSERT_OK(scene_revise(app_top(app), text, &error));
}

static const Comparison *compare(void) {
    player_click(RESULTS_COMPARE, 0);
    player_settle();
    return results_comparison(page);
}

static const char *sentence(size_t index, Finding expected) {
    Message text = {0};
    Finding finding =
        comparison_sentence(results_comparison(page), results_quantity(page), index, &text);
    ck_assert_msg(finding == expected, "finding %d: %s", finding, message_text(&text));
    return formatted("%s", message_text(&text));
}

static const char *notes(void) {
    const Notes *all = &results_comparison(page)->notes;
    const char *text = "";
    for (size_t i = 0; i < all->count; i++) {
        text = formatted("%s%s\n", text, message_text(&all->items[i]));
    }
    return text;
}

static void type_into(int field, const char *text) {
    player_click(RESULTS_EDIT, field);
    input_handle(app, &(InputEvent){.kind = INPUT_PASTE, .text = text});
    player_keys("Return");
}

START_TEST(a_second_door_is_quicker_by_what_the_command_line_says) {
    open_town(one_door);
    player_click(RESULTS_KEEP, 0);
    revise(two_doors);
    const Comparison *comparison = compare();
    ASSERT_CONTAINS(sentence(0, FINDING_REAL), " s quicker than with “Variant 1”, over 20 runs.");
    ck_assert_str_eq(notes(), "");
    write_file("b.town", two_doors);
    const char *json = shell_output("gridtown sweep a.town b.town --until-empty --seeds 20 --json");
    json = strstr(strstr(strstr(json, "b.town"), "evacuation_seconds"), "difference");
    ck_assert_double_eq_tol(comparison_difference(comparison, results_quantity(page), 1).value,
                            json_number(json, "mean"), 1e-5);
    player_close();
}
END_TEST

START_TEST(variants_are_kept_once_renamed_gone_back_to_and_removed) {
    open_town(one_door);
    const Project *project = &app->workspace.session->project;
    player_click(RESULTS_KEEP, 0);
    player_click(RESULTS_KEEP, 0);
    ck_assert_int_eq(project->variant_count, 1);
    revise(two_doors);
    compare();
    player_click(RESULTS_KEEP, 0);
    type_into(1, "Variant 1");
    ASSERT_CONTAINS(app->notice.text, "another variant");
    type_into(1, " two doors, 100% ");
    player_settle();
    ASSERT_CONTAINS(sentence(0, FINDING_REAL), "With “two doors, 100%” it is");
    player_click(RESULTS_GO_BACK, 0);
    ck_assert_str_eq(app_top(app)->simulation->setup.text, one_door);
    player_tick(0);
    ck_assert_ptr_nonnull(results_comparison(page));
    player_click(RESULTS_REMOVE, 1);
    ck_assert_int_eq(project->variant_count, 2);
    ck_assert_int_eq(player_count(RESULTS_GO_BACK, 1), 1); /* so a slip of the finger is harmless */
    player_click(RESULTS_REMOVE, 1);
    ck_assert_int_eq(project->variant_count, 1);
    ck_assert_ptr_null(results_comparison(page));
    ck_assert_int_eq(player_count(RESULTS_EXPORT, 0), 0);
    compare();
    ASSERT_CONTAINS(sentence(0, FINDING_MEAN), "Time until everyone is out: ");
    player_close();
}
END_TEST

START_TEST(what_spoils_a_comparison_is_said) {
    open_town(one_door);
    player_click(RESULTS_KEEP, 0);
    revise(
        formatted("[people shut_in]\nat = 1,8\nbehavior = exit\n%s#.############\n##############\n",
                  one_door));
    player_click(RESULTS_KEEP, 0);
    revise(formatted("[world]\ntitle = The same\n%s", one_door));
    compare();
    ASSERT_CONTAINS(sentence(0, FINDING_DOUBTFUL), "not everyone got out in 20 of 20 runs");
    ASSERT_CONTAINS(sentence(1, FINDING_SAME), "gives the very same as “Variant 1”");
    ASSERT_CONTAINS(notes(), "“Variant 2” has 41 people and “Variant 1” has 40");
    revise("[people]\ncount = 2\nbehavior = exit\n[map]\n....\n");
    ck_assert(compare()->sweep.until_empty);
    ASSERT_CONTAINS(sentence(1, FINDING_DOUBTFUL), "“Present town”, not everyone got out");
    revise("[cars]\ninflow = 0.1\n[map]\n>>><<<\n");
    ck_assert_ptr_null(compare());
    player_close();
}
END_TEST

START_TEST(an_overloaded_road_is_no_clear_answer) {
    open_town("[cars]\ninflow = 0.1\n[map]\n>>>>>>>>>>>>>>>>>>>>\n");
    player_click(RESULTS_KEEP, 0);
    revise("[cars]\ninflow = 1\n[map]\n>>>>>>>>>>>>>>>>>>>>\n");
    compare();
    ck_assert_str_eq(results_quantity(page)->name, "travel_time");
    ASSERT_CONTAINS(sentence(0, FINDING_DOUBTFUL), "slower");
    ASSERT_CONTAINS(notes(), "Present town: 20 of 20 runs ended with a long queue");
    player_close();
}
END_TEST

/* Alone and without dawdling, a car keeps its top speed: 27 km/h for each cell a frame. */
START_TEST(a_setting_is_swept_in_real_units) {
    open_town("[cars]\ncount = 1\ndawdle = 0\n[generate]\nkind = ring\n");
    player_click(RESULTS_LIST, LIST_GROUPS);
    player_click(RESULTS_GROUP, 1);
    player_click(RESULTS_SETTING, SETTING_MAX_SPEED);
    type_into(FIELD_FROM, "27");
    type_into(FIELD_TO, "81 km/h");
    player_click(RESULTS_MORE, DIAL_TO);
    player_click(RESULTS_LESS, DIAL_SEEDS);
    const Comparison *comparison = compare();
    ck_assert_uint_eq(comparison->count, 4);
    for (size_t i = 0; i < comparison->count; i++) {
        ck_assert_double_eq_tol(comparison->candidates[i].x, 27.0 * (double)(i + 1), 1e-9);
        ck_assert_double_eq_tol(comparison_mean(comparison, results_quantity(page), i).value,
                                comparison->candidates[i].x, 1e-9);
    }
    ck_assert_str_eq(
        sentence(0, FINDING_REAL),
        "It is lowest with “27 km/h”, and 81 ± 0 km/h higher with “108 km/h”, over 10 runs.");
    player_click(RESULTS_LIST, LIST_FIGURES);
    player_click(RESULTS_FIGURE, 2);
    ASSERT_CONTAINS(sentence(0, FINDING_SAME), "Every value gives the very same");
    player_close();
}
END_TEST

START_TEST(a_setting_is_swept_for_all_groups_even_if_the_first_is_empty) {
    open_town("[people]\ncount = 0\n[people class]\ncount = 9\nbehavior = exit\n"
              "[events]\n5 set people.speed 1\n[map]\n#.........X\n#.........#\n");
    player_click(RESULTS_LIST, LIST_GROUPS);
    player_click(RESULTS_GROUP, 1);
    ck_assert_int_eq(player_count(RESULTS_SETTING, SETTING_COUNT), 0);
    player_click(RESULTS_SETTING, SETTING_SPEED);
    compare();
    ASSERT_CONTAINS(notes(), formatted("overrides %s;", results_comparison(page)->setting));

    /* Wander, walk, stand and exit: there is no leader and no bus. */
    player_click(RESULTS_LIST, LIST_GROUPS);
    player_click(RESULTS_GROUP, 1);
    player_click(RESULTS_SETTING, SETTING_BEHAVIOR);
    player_click(RESULTS_MORE, DIAL_LENGTH);
    ck_assert_uint_eq(compare()->count, 4);
    player_close();
}
END_TEST

START_TEST(a_long_comparison_can_be_canceled_or_left_running) {
    open_results("town");
    for (int i = 0; i < 5; i++) {
        player_click(RESULTS_MORE, DIAL_SEEDS);
    }
    player_click(RESULTS_COMPARE, 0);
    player_click(RESULTS_CANCEL, 0);
    ck_assert_ptr_null(results_comparison(page));
    player_click(RESULTS_COMPARE, 0);
    player_keys("k k");
    ck_assert_int_eq(player_count(RESULTS_CANCEL, 0), 1);
    player_close();
}
END_TEST

START_TEST(the_runs_outlast_a_closure_that_only_a_variant_has) {
#define STREET "[cars]\ncount = 1\n[zone gate]\narea = 2,0,3,0\nspeed_limit = 30\n[map]\n>>>>>>>>\n"
    open_town("[world]\nstart = 7:20\n[events]\n8:00 set zone.gate.closed on\n8:10 set "
              "zone.gate.closed off\n" STREET);
    player_click(RESULTS_KEEP, 0);
    revise(STREET);
    player_settle();
    const Results *results = page->data;
    ck_assert_ptr_nonnull(results->present.state);
    ck_assert_double_eq(results->design.duration.length, 3600);
    player_close();
}
END_TEST

START_TEST(another_project_starts_without_the_last_ones_results_and_choices) {
    Error error;
    open_town(one_door);
    Results *results = page->data;
    player_click(RESULTS_KEEP, 0);
    revise(two_doors);
    ASSERT_OK(workspace_save(&app->workspace, "a.run", &error));
    for (int is_new = 0; is_new < 2; is_new++) {
        player_click(RESULTS_LESS, DIAL_SEEDS);
        player_click(RESULTS_LIST, LIST_FIGURES);
        player_click(RESULTS_FIGURE, 1);
        ck_assert_ptr_nonnull(compare());
        player_keys("k p");
        if (is_new) {
            player_keys("ctrl+n Escape");
        } else {
            ASSERT_OK(filing_open(app, "a.run", &error));
        }
        player_keys("k");
        player_settle();
        ck_assert_ptr_null(results_finished(results));
        ck_assert_str_eq(results->figure, "");
        ck_assert_int_eq(results->design.seeds, 20);
        ck_assert_int_eq(scene_town(app_top(app))->tab, TAB_ABOUT);
    }
    player_close();
}
END_TEST

START_TEST(a_reopened_project_leads_to_its_later_edits) {
    Error error;
    open_town(one_door);
    player_keys("k n n");
    ASSERT_OK(scene_apply(app_top(app), "paint 0,0 X", &error));
    player_keys("n b b");
    ck_assert_int_eq(player_count(WORLD_CATCH_UP, 0), 0);
    player_keys("End");
    int64_t saved = app_top(app)->simulation->frame;
    ASSERT_OK(workspace_save(&app->workspace, "a.run", &error));
    ASSERT_OK(filing_open(app, "a.run", &error));
    player_click(WORLD_CATCH_UP, 0);
    ck_assert_int_eq(app_top(app)->simulation->frame, saved);
    ck_assert_int_eq(player_count(WORLD_CATCH_UP, 0), 0);
    player_close();
}
END_TEST

TEST_SUITE("results", a_second_door_is_quicker_by_what_the_command_line_says,
           variants_are_kept_once_renamed_gone_back_to_and_removed,
           what_spoils_a_comparison_is_said, an_overloaded_road_is_no_clear_answer,
           a_setting_is_swept_in_real_units,
           a_setting_is_swept_for_all_groups_even_if_the_first_is_empty,
           a_long_comparison_can_be_canceled_or_left_running,
           the_runs_outlast_a_closure_that_only_a_variant_has,
           another_project_starts_without_the_last_ones_results_and_choices,
           a_reopened_project_leads_to_its_later_edits)
