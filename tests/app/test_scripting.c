/* Writing a town's scripts in the window. */
#include "app/pages/groups/groups_page.h"
#include "app/pages/results/results_page.h"
#include "app/pages/source/source_page.h"
#include "app/world/world_scene.h"
#include "support/player.h"

static App *app;
static Error error;

/* The sliders of the params follow those of the settings. */
enum { FIRST_PARAM_SLIDER = 16 };

static void open_town(const char *text) {
    write_file("my.town", text);
    app = player_open("my.town", 1280, 720);
    app_top(app)->pace.running = false;
}

static const World *world(void) {
    return scene_world(app_top(app));
}

static const char *town_text(void) {
    return app_top(app)->simulation->setup.text;
}

static void add_actor(SectionKind kind) {
    player_click(ACTION_MENU, 0);
    player_click(ACTION_PAGE, PAGE_ACTOR);
    player_click(GROUPS_NEW_ACTOR, (int)kind);
    player_tick(0);
    ck_assert(app->page == &app->pages[PAGE_SOURCE] && app->page->focus);
}

static void step(int frames) {
    for (int i = 0; i < frames; i++) {
        ASSERT_OK(scene_step(app_top(app), &error));
    }
}

static float plotted(Metric metric) {
    const WorldScene *town = app_top(app)->data;
    return series_sample(&town->journal.series, world()->now.frame)->of[metric];
}

#define FIELD "[generate]\nkind = field\nwidth = 20\nheight = 20\n"

START_TEST(a_new_actor_is_changed_run_and_adjusted) {
    open_town(FIELD);
    add_actor(SECTION_PEOPLE);
    player_keys("ctrl+shift+End");
    player_type("param n = 2\nfor i = 1 to n\ntally mine\nend\nwait");
    player_keys("ctrl+Return");
    ASSERT_CONTAINS(town_text(),
                    "[script walker]\nparam n = 2\nfor i = 1 to n\n    tally mine\nend\n");
    player_click(ACTION_CLOSE_PAGE, 0);
    step(3);
    ck_assert_float_eq(plotted(METRIC_TALLY), 20 * 3 * 2);

    player_click(WORLD_TAB, TAB_SETTINGS);
    Rect slider = player_find(WORLD_SLIDER, FIRST_PARAM_SLIDER);
    player_click_at((Vec){slider.x + slider.w - 8, rect_center(slider).y});
    step(2);
    ck_assert_float_eq(plotted(METRIC_TALLY), 20 * (3 * 2 + 2 * 10));
    player_click(WORLD_TAB, TAB_PLOTS);
    player_keys("b");
    ck_assert_float_eq(plotted(METRIC_TALLY), 20 * (3 * 2 + 10));
    player_keys("u");
    player_settle();
    ASSERT_CONTAINS(source_document(app->page)->field.text.data, "param n = 10\n");
    player_close();
}
END_TEST

START_TEST(each_template_runs_without_a_note) {
    app = player_open("town", 800, 600);
    const SectionKind kinds[] = {SECTION_PEOPLE, SECTION_CARS, SECTION_LIGHTS, SECTION_PEOPLE};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        add_actor(kinds[i]);
        ck_assert(source_document(app->page)->block.dialect == script_dialect(kinds[i]));
    }
    ASSERT_CONTAINS(town_text(), "[script walker2]");
    step(100);
    Notes notes = {0};
    simulation_add_notes(app_top(app)->simulation, &notes);
    ck_assert_msg(notes.count == 0, "%s", tr_message(notes.items));
    for (int i = 0; i < 3; i++) {
        ck_assert_float_gt(plotted((Metric)(METRIC_TALLY + i)), 0);
    }
    player_close();
}
END_TEST

START_TEST(every_snippet_makes_a_script) {
    const SectionKind kinds[] = {SECTION_PEOPLE, SECTION_CARS, SECTION_LIGHTS};
    const char *head = "[script s]\nroll r = d6\nq = [4]\nfor t = 1 to 1\nif r\n";
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        for (int i = 0; i < snippet_count(&(Block){.dialect = script_dialect(kinds[k])}); i++) {
            TextEditor editor = {.nesting = program_line_nesting};
            TextField field = {.editor = &editor};
            const char *text = formatted("%s\nend\nend\n[%s own]\nscript = s\n" FIELD, head,
                                         section_names[kinds[k]]);
            ASSERT_OK(text_field_insert(&field, text, &error));
            text_field_select(&field, strlen(head), strlen(head));
            ASSERT_OK(snippet_insert(&field, source_block_at(text, field.caret), i, &error) &&
                      (!field.selected || text_field_insert(&field, "own", &error)));
            ck_assert_str_ne(field.text.data, text);
            Scenario scenario;
            bool ok = scenario_read(&scenario, "", field.text.data, &error) &&
                      scenario_compile_scripts(&scenario, &error);
            ck_assert_msg(ok, "%s\n%s", field.text.data, error_text(&error));
            scenario_destroy(&scenario);
            text_editor_clear(&editor);
            buffer_free(&field.text);
        }
    }
}
END_TEST

#define TWO_GROUPS                                                                                 \
    "[people sheep]\ncount = 3\nscript = s\n[people old]\ncount = 0\n[script s]\nparam age = 2\n"  \
    "costume sheep\nif frame >= age + near( sheep, 0)\nbecome old\nend\nwait\n"                    \
    "[events]\n9 set script.s.age 3\n" FIELD

START_TEST(names_follow_in_and_out_of_scripts) {
    open_town(TWO_GROUPS);
    player_keys("l");
    player_click(GROUPS_SHOW, 1);
    player_click(GROUPS_TYPE, NAME_FIELD);
    player_type("lambs\n");
    ASSERT_CONTAINS(town_text(), "costume sheep\nif frame >= age + near( lambs, 0)\n");
    player_click(GROUPS_SHOW, NONE);
    player_click(GROUPS_SHOW_SCRIPT, 0);
    player_click(GROUPS_TYPE, NAME_FIELD);
    player_type("grow\n");
    ASSERT_CONTAINS(town_text(), "script = grow\n");
    ASSERT_CONTAINS(town_text(), "9 set script.grow.age 3\n");
    step(5);
    ck_assert(plotted(METRIC_GROUP) == 0 && plotted(METRIC_GROUP + 1) == 3);

    player_click(GROUPS_SHOW, NONE);
    player_click(GROUPS_SHOW, 2);
    player_click(GROUPS_CHOOSE, option_action(SETTING_SCRIPT, 1).value);
    ASSERT_CONTAINS(town_text(), "count = 0\nscript = grow\n");
    player_click(GROUPS_SHOW, NONE);
    player_click(GROUPS_SHOW_SCRIPT, 0);
    player_click(GROUPS_REMOVE, 0);
    ASSERT_CONTAINS(town_text(), "count = 3\n[people old]\ncount = 0\n[events]\n# 9 set");
    player_close();
}
END_TEST

START_TEST(the_source_has_breakpoints_and_marks_a_failed_line) {
    open_town(
        "[people]\ncount = 1\nscript = s\n[script s]\nwait\nwait\ngo 1 / (frame - frame)\n" FIELD);
    player_keys("o u");
    player_settle();
    ck_assert(!((const WorldScene *)app_top(app)->data)->gallery_shown);
    Document *document = source_document(app->page);
    size_t line_5 = text_place(buffer_text(&document->field.text), 0, 4, 0);
    text_field_select(&document->field, line_5, line_5);
    player_click(SOURCE_BREAKPOINT, 0);
    ck_assert(debugger_has_breakpoint(app_top(app), 5));
    player_click(SOURCE_BREAKPOINT, 5);
    player_click(SOURCE_BREAKPOINT, 6);
    for (int stops = 0; stops < 2; stops++) {
        app_top(app)->pace.running = true;
        for (int i = 0; i < 20; i++) {
            player_tick(0.1);
        }
        player_settle();
        ck_assert(!app_top(app)->pace.running);
        ck_assert_int_eq(stops == 0 ? document->current_line : document->marks.items[0].line,
                         6 + stops);
    }
    ck_assert(document->marks.count == 1 && document->marks.items[0].is_mistake);
    player_close();
}
END_TEST

START_TEST(a_param_is_compared_on_the_results_page) {
    open_town("[people]\ncount = 1\nscript = s\n[script s]\nparam n = 2\n"
              "if frame == 500\nfor i = 1 to n\ntally t\nend\nend\nwait\n" FIELD);
    player_keys("k");
    player_click(RESULTS_LIST, LIST_GROUPS);
    player_click(RESULTS_PARAM, 0);
    player_click(RESULTS_COMPARE, 0);
    player_settle();
    const Comparison *comparison = results_comparison(app->page);
    ck_assert(comparison && comparison->count == 5);
    ck_assert_str_eq(comparison->setting, "n (s)");
    ck_assert_str_eq(comparison->candidates[4].name, "10");
    player_close();
}
END_TEST

START_TEST(a_bot_is_written_in_the_source) {
    open_town(FIELD);
    player_keys("3 u");
    player_tick(0);
    player_keys("ctrl+a");
    player_type("if round == 1\n");
    player_click(SOURCE_SNIPPET, 0);
    player_type("\nend\nthrow lizard");
    player_keys("ctrl+Return");
    ck_assert_ptr_null(app->page);
    ASSERT_CONTAINS(town_text(), "if round == 1\n    throw ");
    player_close();
}
END_TEST

TEST_SUITE("scripting", a_bot_is_written_in_the_source, a_new_actor_is_changed_run_and_adjusted,
           each_template_runs_without_a_note, every_snippet_makes_a_script,
           names_follow_in_and_out_of_scripts, the_source_has_breakpoints_and_marks_a_failed_line,
           a_param_is_compared_on_the_results_page)
