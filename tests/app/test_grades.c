/* The Grades page. */
#include "app/pages/grades/grades_page.h"
#include "support/player.h"
#include "support/shell.h"
#include "support/suite.h"

#include <string.h>

/* Rows 0 to 2. Holding buses earns stars, and the last pupil has taken another seed. */
static App *open_class(void) {
    shell_output("mkdir class; play='gridtown challenge-buses --headless --frames 0';"
                 "$play --name Zoe --set buses.hold=40 --save class/a.run;"
                 "$play --name adam --save class/b.run;"
                 "$play --name Max --seed 9 --save class/c.run");
    App *app = player_open("challenge-buses", 1280, 720);
    Error error;
    app_act(app, (Action){ACTION_PAGE, PAGE_GRADES});
    ASSERT_OK(grades_page_add(app->page, "class", &error));
    player_settle();
    return app;
}

static float place_of(int row) {
    return player_find(GRADES_SHOW, row).y;
}

static const char *export_table(App *app) {
    Writer out;
    Error error;
    Page *page = app->page;
    ASSERT_OK(page->type->act(page, (Action){GRADES_EXPORT, 0}, &error));
    ASSERT_OK(writer_open(&out, "t.csv", &error) &&
              page->request.export->write(page, &out, &error) && writer_close(&out, &error));
    page->request = (PageRequest){0};
    return read_file("t.csv", NULL) + strlen("\xef\xbb\xbf");
}

START_TEST(the_page_gives_the_table_of_the_command) {
    App *app = open_class();
    ck_assert_str_eq(export_table(app), shell_output("gridtown grade class --stats -"));
    player_click(GRADES_AGAINST, 0);
    player_settle();
    ck_assert_str_eq(export_table(app),
                     shell_output("gridtown grade class --against challenge-buses --stats -"));
    ASSERT_CONTAINS(export_table(app), "Max,challenge-buses,,,not the scenario");
    player_click(GRADES_CLEAR, 0);
    ck_assert_int_eq(player_count(GRADES_SHOW, 0), 0);
    player_close();
}
END_TEST

START_TEST(rows_are_sorted_and_open_their_run) {
    App *app = open_class();
    ck_assert(place_of(1) < place_of(2) && place_of(2) < place_of(0));
    player_click(GRADES_AGAINST, 0);
    player_click(GRADES_SORT, GRADES_BY_SCORE);
    player_settle();
    ck_assert(place_of(0) < place_of(1) && place_of(1) < place_of(2));

    /* The task stays the one that was handed out. */
    player_click(GRADES_SHOW, 2);
    ck_assert_int_eq(app_top(app)->simulation->setup.seed, 9);
    app_act(app, (Action){ACTION_PAGE, PAGE_GRADES});
    Error error;
    ASSERT_OK(grades_page_add(app->page, "class", &error));
    player_settle();
    ASSERT_CONTAINS(export_table(app), "Max,challenge-buses,,,not the scenario");
    player_close();
}
END_TEST

START_TEST(a_pupils_name_stays_with_their_run) {
    App *app = open_class();
    Error error;
    player_click(GRADES_SHOW, 0);
    ck_assert_str_eq(app->workspace.session->project.author, "Zoe");
    ASSERT_OK(workspace_open(&app->workspace, "ring", &error));
    ck_assert_str_eq(app->workspace.session->project.author, "");
    ck_assert_uint_eq(workspace_unsaved(&app->workspace), 0);
    player_close();
}
END_TEST

TEST_SUITE("grades", a_pupils_name_stays_with_their_run, the_page_gives_the_table_of_the_command,
           rows_are_sorted_and_open_their_run)
