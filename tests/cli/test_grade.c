/* gridtown grade */
#include "support/shell.h"
#include "support/suite.h"

#include <signal.h>
#include <string.h>

/* Eight people walk round a wall to an exit. */
static const char hall[] = "[people]\ncount = 8\nbehavior = exit\narea = 1,1,3,3\n\n"
                           "[challenge]\ntask = Out.\nfigure = evacuation_seconds\nframes = 300\n"
                           "stars = 60 40 1\nset = people.speed=0.5:1\npaint = .\ncells = 1\n\n"
                           "[map]\n##########\n#....#...X\n#....#...#\n#........#\n##########\n";

static void hand_in(const char *file, const char *options) {
    write_file("hall.town", hall);
    shell_output(
        formatted("gridtown hall.town --headless --frames 300 --save %s %s", file, options));
}

static const char *table(const char *arguments) {
    return shell_output(formatted("gridtown grade %s --stats -", arguments));
}

static const char *score_of(const char *options) {
    const char *json =
        shell_output(formatted("gridtown hall.town --headless --frames 300 --json %s", options));
    return formatted("%s,%s", json_value(json, "score"), json_value(json, "stars"));
}

START_TEST(a_row_has_what_the_run_earned) {
    hand_in("a.run", "--name Ada --set people.speed=0.6");
    shell_output("gridtown a.run --headless --save b.run");
    const char *score = score_of("--set people.speed=0.6");
    ck_assert_str_eq(table("a.run b.run --against hall.town"),
                     formatted("file,name,scenario,score,stars,valid,note,rank,rewound\n"
                               "a.run,Ada,hall.town,%s,yes,the same changes as in b.run,1,no\n"
                               "b.run,Ada,hall.town,%s,yes,the same changes as in a.run,1,no\n",
                               score, score));
    ASSERT_CONTAINS(shell_output("gridtown grade a.run --json"), "\"name\": \"Ada\"");
    ASSERT_CONTAINS(shell_output("gridtown grade a.run"), "a.run  Ada   hall.town  ");
}
END_TEST

START_TEST(no_number_in_the_file_raises_the_score) {
    hand_in("a.run", "");
    forge_recording("a.run", "state.run", "/^state/s/[1-9]/1/g");
    forge_recording("a.run", "early.run", "/^check/d;s/^final [0-9]*/final 0/");
    forge_recording("a.run", "hash.run", "s/^final \\([0-9]*\\) .*/final \\1 0123456789abcdef/");
    forge_recording("a.run", "paint.run", "s/^final/command 0 paint 5,1 X\\nfinal/");
    const char *rows = table("state.run early.run hash.run paint.run");
    ASSERT_CONTAINS(rows, formatted("state.run,,hall.town,%s,yes", score_of("")));
    ASSERT_CONTAINS(rows,
                    formatted("early.run,,hall.town,%s,yes,\"saved at frame 0", score_of("")));
    ASSERT_CONTAINS(rows, "hash.run,,hall.town,,,damaged");
    ASSERT_CONTAINS(rows, ",,,damaged,");
    ck_assert_ptr_null(strstr(strstr(rows, "paint.run"), "yes"));
}
END_TEST

START_TEST(a_leaderboard_shares_ranks_and_tells_of_rewinding) {
    hand_in("a.run", "--set people.speed=0.5");
    hand_in("b.run", "--set people.speed=0.9");
    hand_in("c.run", "--set people.speed=0.90");
    forge_recording("c.run", "d.run", "1s/1/2/;0,/^final/{/^check/d;s/^final/rewound 1\\nfinal/}");
    forge_recording("a.run", "late.run",
                    "/^check/d;0,/^final/s/^final [0-9]*/command 1 paint 5,1 .\\nfinal 0/");
    ck_assert_str_eq(shell_output("gridtown grade late.run a.run d.run b.run --ranked --stats - | "
                                  "sed 's/,.*\\(,[^,]*,[^,]*\\)$/\\1/'"),
                     "file,rank,rewound\nb.run,1,no\nd.run,1,yes\na.run,3,no\nlate.run,,no\n");
}
END_TEST

START_TEST(a_changed_task_is_caught) {
    hand_in("seed.run", "--seed 2");
    hand_in("same-seed.run", "--seed 1");
    hand_in("set.run", "--set people.count=1");
    shell_output(
        "sed 's/60 40 1/90 80 70/' hall.town > stars.town;"
        "sed '18s/#[.][.][.]#/....#/' hall.town > wall.town;"
        "(echo '# mine'; sed 's/^task.*/task = Go.\\nhints = a/;s/$/ \\r/' hall.town) > copy.town;"
        "for t in stars wall copy; do gridtown $t.town --headless --frames 300 --save $t.run; done;"
        "gridtown craps --headless --frames 9 --save dice.run");
    const char *rows = table(". --against hall.town");
    ASSERT_CONTAINS(rows, "/seed.run,,hall.town,,,not the scenario,\"its seed is 2, not 1\"");
    ASSERT_CONTAINS(rows, "/set.run,,hall.town,,,not the scenario,the challenge does not allow");
    ASSERT_CONTAINS(rows,
                    "stars.town,,,not the scenario,line 10 of its source differs: stars = 90");
    ASSERT_CONTAINS(rows, "wall.town,,,not the scenario,line 18");
    ASSERT_CONTAINS(rows, "dice.run,,craps,,,not the scenario");
    ASSERT_CONTAINS(rows, formatted("same-seed.run,,hall.town,%s,yes", score_of("")));
    ASSERT_CONTAINS(rows, formatted("copy.town,%s,yes", score_of("")));
    ASSERT_CONTAINS(shell("gridtown grade .").err, "different scenarios or seeds");
    ASSERT_CONTAINS(table("dice.run --against craps"), "craps,,,yes,\"it is no challenge");
}
END_TEST

START_TEST(old_rules_count_if_they_give_the_same_score) {
    /* Someone who is alone walks as in 1.0.0, which a crowd does not. */
    write_file("crowd.town", hall);
    shell_output("sed 's/^count = 8/count = 1/' crowd.town > hall.town;"
                 "gridtown hall.town --headless --frames 300 --save a.run");
    forge_recording("a.run", "old.run", "s/^rules .*/rules 1/;/^check/d;s/^final [0-9]*/final 0/");
    ASSERT_CONTAINS(table("old.run --against hall.town"), formatted("%s,yes", score_of("")));

    /* Under the rules of 1.0.0, a drill does not wait for those whom an event brings. */
    shell_output("sed 's/^.map.$/[events]\\n200 add person 1,1\\n&/' hall.town > late.town;"
                 "gridtown late.town --headless --frames 0 --save late.run");
    forge_recording("late.run", "old.run", "s/^rules .*/rules 1/");
    ASSERT_CONTAINS(table("old.run --against late.town"),
                    "not the scenario,\"it was made with another");
}
END_TEST

START_TEST(a_bad_file_stops_no_other) {
    hand_in("a.run", "");
    shell_output("head -c 200 a.run > cut.run; mkdir -p class/ada empty; cp a.run class/ada;"
                 "gridtown ring --headless --frames 1 --save ring.run");
    forge_recording("ring.run", "long.run", "s/^final 1 /final 1000000000 /");
    const char *rows = table("cut.run gone.run hall.town long.run class");
    ASSERT_CONTAINS(rows, "cut.run,,,,,damaged,");
    ASSERT_CONTAINS(rows, "gone.run,,,,,unreadable,");
    ASSERT_CONTAINS(rows, "hall.town,,,,,unreadable,");
    ASSERT_CONTAINS(rows, "long.run,,ring,,,too long,");
    ASSERT_CONTAINS(rows, formatted("class/ada/a.run,,hall.town,%s,yes", score_of("")));
    assert_refused("gridtown grade empty", 1, "holds no .run file");
    assert_refused("gridtown grade", 2, "needs .run files");
    assert_refused("gridtown grade --stats a.run cut.run", 2, "does not write .run files");
    assert_refused("gridtown grade a.run --against nowhere", 1, "nowhere");
}
END_TEST

START_TEST(names_stay_text) {
    hand_in("a.run", "--name 'Ö; \"Al\", jr'");
    hand_in("b.run", "--name ' =1+1'");
    hand_in("c.run", "--name 'a\033[2J\nb'");
    const char *rows = table("a.run b.run c.run");
    ASSERT_CONTAINS(rows, "a.run,\"Ö; \"\"Al\"\", jr\",hall");
    ASSERT_CONTAINS(rows, "b.run,'=1+1,hall");
    ASSERT_CONTAINS(rows, "c.run,a?[2J b,hall");
    ASSERT_CONTAINS(table("b.run --csv-style de"), "b.run;'=1+1;hall.town;");
    assert_refused(formatted("gridtown --headless --frames 0 --name %0200d", 0), 2, "199 bytes");
}
END_TEST

START_TEST(carrying_on_keeps_the_project) {
    hand_in("a.run", "--name Ada");
    forge_recording("a.run", "b.run",
                    "s/^top/variant One\\ntext [people]\\ntext \\nvariant Two\\ntext x\\ntop/");
    shell_output("gridtown b.run --headless --save c.run; cmp b.run c.run");
    ck_assert_str_eq(shell_output("head -2 c.run"), "gridtown-run 2\nauthor Ada\n");
    ck_assert_str_eq(
        shell_output("gridtown a.run --headless --name '' --save d.run; head -2 d.run"),
        "gridtown-run 1\ntop world\n");
}
END_TEST

START_TEST(an_interrupt_ends_a_long_replay) {
    shell_output("gridtown town --headless --frames 1 --save a.run");
    forge_recording("a.run", "long.run", "s/^final 1 /final 1000000 /");
    Outcome outcome = shell("gridtown grade long.run --stats t.csv & "
                            "until ls t.csv.*; do sleep 0.01; done; kill $!; wait $!");
    ck_assert_int_eq(outcome.status, 128 + SIGINT);
    ASSERT_CONTAINS(read_file("t.csv", NULL), "long.run,,,,,not checked");
}
END_TEST

START_TEST(a_project_of_ones_own_goes_by_its_title) {
    write_file("new", formatted("[world]\ntitle = Our hall\n%s", hall));
    shell_output("gridtown new --headless --frames 3 --name Ada --save a.run");
    ASSERT_CONTAINS(table("a.run"), "a.run,Ada,Our hall,");
}
END_TEST

TEST_SUITE("grade", a_leaderboard_shares_ranks_and_tells_of_rewinding,
           a_row_has_what_the_run_earned, no_number_in_the_file_raises_the_score,
           a_changed_task_is_caught, old_rules_count_if_they_give_the_same_score,
           a_bad_file_stops_no_other, names_stay_text, carrying_on_keeps_the_project,
           an_interrupt_ends_a_long_replay, a_project_of_ones_own_goes_by_its_title)
