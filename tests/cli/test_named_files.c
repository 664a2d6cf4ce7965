/* No output takes the place of an input or of another output. */
#include "support/shell.h"

#define PLAY "gridtown --headless --frames 1 --size 64x64 "
#define SWEEP "gridtown sweep --frames 1 --seeds 1 "

static const char snapshot[] = "find * -type f -exec cksum {} + | sort; find . -type d";

static void make_inputs(void) {
    shell_output("mkdir in; gridtown show ring > in/my.town; ln -s in/my.town soft.csv; "
                 "ln in/my.town hard.csv; echo > font.png; "
                 "ffmpeg -v error -f lavfi -i color=white:8x8 -frames 1 in/last.png; " PLAY
                 "ring --save in/ring.run");
    write_file("in/plan.town", "[world]\nmap = last.png\n");
    write_file("in/bare.town", "[world]\n");
}

START_TEST(a_clash_is_refused_and_changes_nothing) {
    static const char *const clashes[][2] = {
        {PLAY "in/my.town --stats in/../in/my.town", "--stats would overwrite the scenario"},
        {PLAY "in/my.town --trace soft.csv", "--trace would overwrite the scenario"},
        {PLAY "soft.csv --stats hard.csv", "the scenario"},
        {PLAY "- --stats soft.csv < in/my.town", "the scenario"},
        {PLAY "in/plan.town --screenshot in/last.png", "floor plan"},
        {PLAY "in/bare.town --set world.map=last.png --out in", "floor plan"},
        {PLAY "in/ring.run --out new/../in", "--out would overwrite the scenario"},
        {PLAY "--font font.png --screenshot font.png", "the font"},
        {PLAY "--stats b.csv --trace ./b.csv", "--trace would overwrite the file of --stats"},
        {PLAY "--out new --stats new/stats.csv", "the file of --stats"},
        {PLAY "--record new --screenshot new/000001.png", "the file of --record"},
        {PLAY "--stats - --trace -", "standard output"},
        {PLAY "--stats in/my.town", "does not write .town files"},
        {SWEEP "in/my.town --stats soft.csv", "the scenario"},
        {SWEEP "in/plan.town --plot in/last.png", "floor plan"},
        {SWEEP "--font font.png --plot font.png", "the font"},
        {SWEEP "--stats a.png --plot a.png", "the file of --stats"},
    };
    make_inputs();
    const char *before = shell_output(snapshot);
    for (size_t i = 0; i < COUNT_OF(clashes); i++) {
        assert_refused(clashes[i][0], 2, clashes[i][1]);
    }
    ck_assert_str_eq(shell_output(snapshot), before);
}
END_TEST

START_TEST(what_only_looks_like_a_clash_is_allowed) {
    shell_output(PLAY "ring --record ring --out ring --stats /dev/null --trace /dev/null");
    ck_assert_str_eq(shell_output("ls ring | xargs"),
                     "000000.png 000001.png last.png ring.run stats.csv\n");
}
END_TEST

START_TEST(a_sweep_does_not_write_through_a_link_with_its_resume_files_name) {
    const char *sweep = SWEEP "my.town --json";
    shell_output("gridtown show ring > my.town");
    /* A sweep that cannot hand over its results keeps its resume file, which tells the name. */
    assert_refused(formatted("%s > /dev/full", sweep), 1, "standard output");
    static const char *const links[] = {"ln -f", "ln -sf"};
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        shell_output(formatted("name=$(echo *.resume); rm $name; %s my.town $name", links[i]));
        assert_refused(sweep, 0, "will not be able to resume");
        shell_output("gridtown show ring | cmp - my.town");
    }
}
END_TEST

TEST_SUITE("named files", a_clash_is_refused_and_changes_nothing,
           what_only_looks_like_a_clash_is_allowed,
           a_sweep_does_not_write_through_a_link_with_its_resume_files_name)
