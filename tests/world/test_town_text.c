/* Edits to a town's text. */
#include "support/town.h"
#include "world/scenario/town_text.h"

static Error error;
static Buffer text;

static void begin(const char *start) {
    buffer_print(&text, "%s", start);
}

/* It has to open, too. */
static void expect(const char *wanted) {
    ck_assert_str_eq(text.data, wanted);
    ck_assert_str_eq(town_refusal(text.data, ""), "");
    buffer_free(&text);
}

START_TEST(a_key_changes_in_its_line_and_keeps_its_comment) {
    begin("# Mine\n[people]\nCount=1   ; few\ndelay = 3\n\n[map]\n...");
    ASSERT_OK(town_text_set(&text, SECTION_PEOPLE, "", SETTING_COUNT, "2", &error));
    ASSERT_OK(town_text_set(&text, SECTION_PEOPLE, "", SETTING_DELAY, NULL, &error));
    ASSERT_OK(town_text_set(&text, SECTION_PEOPLE, "", SETTING_SPEED, "0.5", &error));
    ck_assert(!town_text_set(&text, SECTION_PEOPLE, "", SETTING_SPEED, "1 # 2", &error));
    expect("# Mine\n[people]\ncount = 2   ; few\nspeed = 0.5\n\n[map]\n...\n");
}
END_TEST

START_TEST(a_key_drops_those_that_cannot_stand_beside_it) {
    begin("[people]\nat = 0,0\nalso_at = 1,0\n[map]\n....\n");
    ASSERT_OK(town_text_set(&text, SECTION_PEOPLE, "", SETTING_AREA, "2,0,3,0", &error));
    ASSERT_OK(town_text_set(&text, SECTION_PEOPLE, "", SETTING_DENSITY, "0.5", &error));
    ASSERT_OK(town_text_set(&text, SECTION_PEOPLE, "", SETTING_COUNT, "1", &error));
    expect("[people]\nalso_at = 1,0\narea = 2,0,3,0\ncount = 1\n[map]\n....\n");
}
END_TEST

START_TEST(text_stays_text) {
    char label[LABEL_SIZE];
    begin("[label 1]\n[map]\n.\n");
    ASSERT_OK(town_text_add(&text, SECTION_LABEL, label, &error));
    ASSERT_OK(town_text_set(&text, SECTION_LABEL, label, SETTING_TEXT, "#1; %s\n[map]", &error));
    ASSERT_OK(town_text_set(&text, SECTION_WORLD, "", SETTING_TITLE, "[cars]", &error));
    ck_assert(!town_text_rename(&text, SECTION_LABEL, "2", "a]\n[cars", &error));
    ck_assert(!town_text_rename(&text, SECTION_LABEL, "2", "1", &error));
    expect("[world]\ntitle = [cars]\n\n[label 1]\n\n[label 2]\ntext = #1; %s [map]\n\n[map]\n.\n");
}
END_TEST

static const char related[] = "[people a] # first\ncount = 1\n\n"
                              "[people b]\nbehavior = follow\nfollows = A\nexit = a\n\n"
                              "[exit a]\nat = 0,0\n\n"
                              "[events]\n5 set people.a.speed 0.5\n6 set people.b.follows a\n"
                              "[map]\nX..\n";

START_TEST(references_follow_a_rename) {
    begin(related);
    ASSERT_OK(town_text_rename(&text, SECTION_PEOPLE, "a", "anna", &error));
    ASSERT_OK(town_text_rename(&text, SECTION_EXIT, "a", "west", &error));
    expect("[people anna] # first\ncount = 1\n\n"
           "[people b]\nbehavior = follow\nfollows = anna\nexit = west\n\n[exit west]\nat = 0,0\n\n"
           "[events]\n5 set people.anna.speed 0.5\n6 set people.b.follows anna\n[map]\nX..\n");
}
END_TEST

START_TEST(references_end_with_a_removal) {
    begin(related);
    ASSERT_OK(town_text_remove(&text, SECTION_PEOPLE, "a", &error));
    ASSERT_OK(town_text_remove(&text, SECTION_EXIT, "a", &error));
    expect("[people b]\nbehavior = wander\n\n"
           "[events]\n# 5 set people.a.speed 0.5\n# 6 set people.b.follows a\n[map]\nX..\n");
}
END_TEST

START_TEST(cropping_drops_what_lies_outside) {
    int lost;
    begin("[people]\narea = 1,0,4,1\nalso_at = 0,0 4,0\n[label]\nat = 4,1\n"
          "[events]\n1 paint 4,0 #\n2 paint 0,1 #\n[map]\n....T\n,....\n");
    ASSERT_OK(town_text_resize(&text, 3, 3, &lost, &error));
    ck_assert_int_eq(lost, 3);
    expect("[people]\narea = 1,0,2,1\nalso_at = 0,0\n"
           "[events]\n# 1 paint 4,0 #\n2 paint 0,1 #\n[map]\n...\n,..\n...\n");
}
END_TEST

START_TEST(a_generated_map_is_written_out_and_its_lanes_go_on) {
    int lost;
    begin("[generate]\nlength = 3\n");
    ASSERT_OK(town_text_resize(&text, 5, 2, &lost, &error));
    expect("[world]\nwrap = x\n\n[map]\n>>>>>\n.....\n");
}
END_TEST

TEST_SUITE("town text", a_key_changes_in_its_line_and_keeps_its_comment,
           a_key_drops_those_that_cannot_stand_beside_it, text_stays_text,
           references_follow_a_rename, references_end_with_a_removal,
           cropping_drops_what_lies_outside, a_generated_map_is_written_out_and_its_lanes_go_on)
