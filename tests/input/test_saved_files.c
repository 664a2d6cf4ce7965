/* A .town and a .map, as editors save them and as people type them. */
#include "support/shell.h"

#define RUN(file) "gridtown " file " --headless --frames 20 --json"

static const char town[] =
    "[world]\ntitle = Zo\xc3\xab\xe2\x80\x99s town\nwrap = x\n"
    "[cars]\ncount = 2\ndawdle = 0.25\n"
    "[people b\xc3\xa4r]\nat = 1,2\n"
    "[people]\ncount = 2\nbehavior = follow\nfollows = b\xc3\xa4r\n"
    "[events]\n3 set cars.dawdle 0.5\n4 paint 0,2 T\n"
    "[challenge]\ntask = Go.\nfigure = flow\nframes = 20\n"
    "stars = 0.1 0.2 0.3\nrequire = trips <= 0\nset = cars.dawdle=0:0.5:0.1\n"
    "[map]\nv<<<<<<<\n>>>>>>>^\n.......X\n";

static const char *const ways_to_save[] = {
    "sed 's/$/\\r/'",
    "tr '\\n' '\\r'",
    "{ printf '\\357\\273\\277'; cat; }",
    "iconv -f UTF-8 -t UTF-16",
    "iconv -f UTF-8 -t WINDOWS-1252",
    "tr ' ' '\\t'",
    "sed 's/ /\xc2\xa0/g'",
    "sed 's/.*/ &  \\n/'",
    "head -c -1",
    "sed 's/0\\.\\([1-5]\\)/0,\\1/g'",
    "LC_ALL=C tr a-z A-Z",
    "LC_ALL=C tr A-Z a-z",
};

static void assert_read_alike(const char *name, const char *command) {
    const char *clean = shell_output(formatted("cp clean '%s' && %s", name, command));
    for (size_t i = 0; i < COUNT_OF(ways_to_save); i++) {
        const char *saved = formatted("%s < clean > '%s' && %s", ways_to_save[i], name, command);
        ck_assert_msg(strcmp(shell_output(saved), clean) == 0, "it differs after %s", saved);
    }
}

START_TEST(a_town_gives_the_same_run) {
    write_file("clean", town);
    assert_read_alike("a.town", RUN("a.town"));
}

START_TEST(a_map_gives_the_same_plan) {
    write_file("clean", "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n");
    write_file("a.town", "[world]\nmap = Erdgescho\xc3\x9f 1.MAP\n[people]\ncount = 2\n");
    assert_read_alike("Erdgescho\xc3\x9f 1.MAP", RUN("a.town"));
}

START_TEST(a_challenge_ignores_nothing) {
    write_file("a.town", town);
    assert_refused(RUN("a.town --set challenge.over=."), 1, "over and area only limit drawing");
    assert_refused(formatted(RUN("a.town --set 'challenge.stars=1 2 3%800s4'"), ""), 1,
                   "stars is too long");
}

TEST_SUITE("saved files", a_town_gives_the_same_run, a_map_gives_the_same_plan,
           a_challenge_ignores_nothing)
