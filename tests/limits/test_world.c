/* The limits of docs/reference/scenarios.md, and towns that do not fit into memory. */
#include "support/shell.h"
#include "world/everyday.h"
#include "world/scenario/scenario.h"

#include <sys/resource.h>

#define RUN "gridtown a.town --headless --frames 1 --json"
#define IN_300_MB "ulimit -v 300000; "

START_TEST(what_is_beyond_a_limit_is_refused_before_memory_is_taken) {
    static const char *const cases[][2] = {
        {"printf '[generate]\\nkind = field\\nwidth = 8193\\nheight = 8192'",
         "a.town:1: a map of 8193 by 8192 cells is not possible; the limit is 67108864 cells"},
        {"printf '[generate]\\nkind = grid\\ncolumns = 10000\\nrows = 10000\\nblock = 10000'",
         "a.town:1: a map of 100020000 by 100020000 cells"},
        {"printf '[people]\\ncount = 20000001'",
         "a.town:2: count must be a whole number from 0 to"},
        {"printf '[people]\\ncount = 20000000\\n[cars]\\ncount = 1\\n[map]\\n>'",
         "a.town:3: too many actors; the limit is 20000000"},
        {"seq -f '[exit e%g]' 10000", "a.town:10000: too many sections; the limit is 10000"},
        {"echo '[events]'; seq -f '%g switch 0,0' 100001",
         "a.town:100002: too many events; the limit is 100000"},
        {"printf '[map]\\n%065d\\n' 0 | tr 0 v; printf '%065d\\n' 0 | tr 0 +; printf '%065d' 0 | "
         "tr 0 v",
         "a.town:3: the junction at 0,1 has more than 64 lanes"},
        {"printf '[map]\\n>%01025d>' 0 | tr 0 +",
         "a.town:2: the junction at 1,0 has more than 1024 cells"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(formatted("(%s) > a.town; " IN_300_MB RUN, cases[i][0]), 1, cases[i][1]);
    }
}

START_TEST(what_is_just_within_a_limit_runs) {
    shell_output(
        "(echo '[events]'; seq -f '%g switch 0,0' 100000; printf '[map]\\n%064d\\n' 0 | tr 0 v;"
        "printf '%064d\\n' 0 | tr 0 +; printf '%064d' 0 | tr 0 v) > a.town; " IN_300_MB RUN);
}

START_TEST(a_town_that_does_not_fit_says_so) {
    static const char *const towns[] = {
        "[generate]\nkind = field\nwidth = 8192\nheight = 8192\n",
        "[generate]\nkind = field\nwidth = 3000\nheight = 3000\n[people]\ndensity = 1\n",
        "[generate]\nlength = 6000000\n[cars]\ndensity = 1\n",
    };
    for (size_t i = 0; i < COUNT_OF(towns); i++) {
        write_file("a.town", towns[i]);
        assert_refused(IN_300_MB RUN, 1, "out of memory");
    }
}

START_TEST(a_trial_of_the_traffic_without_memory_is_a_failure) {
    Scenario town;
    Error error;
    ASSERT_OK(
        scenario_read(&town, "wide", "[streets]\nsize 50000,50000\nstreet 0,50 200,50\n", &error));
    const rlim_t bytes = 30 << 20; /* less than the grid under that map */
    ck_assert_int_eq(setrlimit(RLIMIT_DATA, &(struct rlimit){bytes, bytes}), 0);
    ck_assert(!everyday_rate(&town.streets, false, &(double){0}));
    scenario_destroy(&town);
}
END_TEST

TEST_SUITE("world limits", what_is_beyond_a_limit_is_refused_before_memory_is_taken,
           what_is_just_within_a_limit_runs, a_town_that_does_not_fit_says_so,
           a_trial_of_the_traffic_without_memory_is_a_failure)
