#include "support/shell.h"
#include "sweep/comparison.h"

#include <math.h>

#define ROAD "[map]\n>>>>>>>>>>>>>>>>>>>>\n....................\n"
#define HALL(wall) "[people]\ncount = 9\nbehavior = exit\n[map]\n" wall ".....X\n#.....#\n#.....#\n"

static Comparison *compare(const char *const *towns, size_t count, int64_t first_seed) {
    static Comparison comparison;
    Error error;
    comparison =
        (Comparison){.sweep = {.frames = 20, .first_seed = first_seed, .seeds = 5}, .count = count};
    for (size_t i = 0; i < count; i++) {
        ASSERT_OK(sweep_add_scenario(&comparison.sweep, "town", towns[i], &error));
    }
    ASSERT_OK(comparison_run(&comparison, 1, (SweepCallbacks){0}, &error));
    return &comparison;
}

/* People beside the road do not touch the cars, but they take ids, and so the cars draw other
 * random numbers. */
static double false_alarms(size_t count, int trials) {
    const char *towns[MAX_CANDIDATES];
    for (size_t i = 0; i < count; i++) {
        towns[i] = formatted(
            "[world]\nwrap = x\n[people]\ncount = %zu\n[cars]\ncount = 2\nspacing = even\n"
            "dawdle = 0.5\n" ROAD,
            2 * i);
    }
    int alarms = 0;
    for (int trial = 0; trial < trials; trial++) {
        Comparison *comparison = compare(towns, count, 1 + 5 * trial);
        const Quantity *speed = quantities_find(&comparison->quantities, "vehicle_km_per_hour");
        bool alarm = false;
        for (size_t i = 0; i < comparison_sentence_count(comparison); i++) {
            alarm |= comparison_sentence(comparison, speed, i, &(Message){0}) == FINDING_REAL;
        }
        alarms += alarm;
        comparison_destroy(comparison);
    }
    return (double)alarms / trials;
}

/* Of 400 trials, 5% ± 1.1% are expected. Five variants without a correction would give 17%. */
START_TEST(equivalent_variants_differ_once_in_twenty_however_many_they_are) {
    ck_assert_double_eq_tol(false_alarms(2, 400), 0.05, 0.03);
    ck_assert_double_eq_tol(false_alarms(5, 400), 0.05, 0.03);
}
END_TEST

START_TEST(each_town_is_measured_in_its_own_units) {
    const char *towns[] = {"[cars]\ninflow = 1\n" ROAD,
                           "[world]\nframe_seconds = 2\n[cars]\ninflow = 1\n" ROAD};
    Comparison *comparison = compare(towns, 2, 1);
    const Quantity *time = quantities_find(&comparison->quantities, "travel_time");
    Mean first = comparison_mean(comparison, time, 0);
    Mean difference = comparison_difference(comparison, time, 1);
    ck_assert_double_eq_tol(difference.value, first.value, 1e-9);
    ck_assert_double_eq_tol(difference.margin, first.margin, 1e-9);
    comparison_destroy(comparison);
}
END_TEST

START_TEST(an_amount_has_the_digits_that_its_margin_warrants) {
    const struct {
        double value, margin;
        const char *text;
    } cases[] = {{26.31, 2.4, "26 ± 2 s"},    {26.31, 1.44, "26.3 ± 1.4 s"},
                 {-0.01, 0.5, "0.0 ± 0.5 s"}, {26.31, NAN, "26.3 s"},
                 {3, 0, "3 ± 0 s"},           {NAN, NAN, "–"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Message text = {0};
        quantity_amount(&(Quantity){.unit = "s"}, cases[i].value, cases[i].margin, &text);
        ck_assert_str_eq(message_text(&text), cases[i].text);
    }
}
END_TEST

#define HALLS "gridtown sweep a.town b.town --until-empty --seeds 4 "

static void write_halls(void) {
    write_file("a.town", "[world]\nseed = 7\n" HALL("#"));
    write_file("b.town", "[world]\nseed = 30\n" HALL("X"));
}

static double time_of(const char *town, int seed) {
    return json_number(shell_output(formatted(
                           "gridtown %s --headless --until-empty --json --seed %d", town, seed)),
                       "evacuation_seconds");
}

START_TEST(scenarios_are_paired_by_the_seeds_of_the_first) {
    const double t_for_three_degrees = 3.182446;
    write_halls();
    double sum = 0;
    double squares = 0;
    for (int seed = 7; seed <= 10; seed++) {
        double difference = time_of("b.town", seed) - time_of("a.town", seed);
        sum += difference;
        squares += difference * difference;
    }
    double margin = t_for_three_degrees * sqrt((squares - sum * sum / 4) / 3 / 4);
    const char *json = shell_output(HALLS "--json");
    const char *second = strstr(json, "\"scenario\": \"b.town\"");
    ck_assert(second && strstr(json, "difference") > second);
    const char *found = strstr(strstr(second, "evacuation_seconds"), "difference");
    ck_assert_double_eq_tol(json_number(found, "mean"), sum / 4, 1e-4);
    ck_assert_double_eq_tol(strtod(strchr(found, '[') + 1, NULL), sum / 4 - margin, 1e-4);
    ASSERT_CONTAINS(json, "\"exit_2\": {\"runs\": 0, \"mean\": null");
    ASSERT_CONTAINS(second, "\"exit_2\": {\"runs\": 4");
}
END_TEST

START_TEST(shards_of_several_scenarios_make_up_the_whole) {
    write_halls();
    shell_output(
        HALLS "--vary people.count=3,6 --stats all.csv --plot all.png && for i in 1 2 3; do " HALLS
              "--vary people.count=3,6 --shard $i/3 --stats part$i.csv; done");
    ck_assert_str_eq(shell_output("sort -t, -k1,1n part?.csv | uniq"), read_file("all.csv", NULL));
    ASSERT_CONTAINS(read_file("all.csv", NULL), "run,scenario,people.count,frames,seed,");
    ASSERT_CONTAINS(read_file("all.csv", NULL),
                    "exit_1,exit_2,exited_elsewhere,zebra_crossings,zebra_wait,hash");
}
END_TEST

START_TEST(scenarios_that_cannot_be_compared_well_are_told) {
    write_halls();
    Outcome twice = shell("gridtown sweep a.town a.town --until-empty");
    ASSERT_CONTAINS(twice.err, "a.town (2) gave the very same figures as a.town");
    ASSERT_CONTAINS(twice.out, "Differences from the first");
    ASSERT_CONTAINS(shell("gridtown sweep a.town ring --frames 1").err, "differ in cell_meters");
    assert_refused("gridtown sweep a.town craps --frames 1", 2, "cannot be compared");
    assert_refused("gridtown sweep a.town b.run --frames 1", 2, "a recording");
    assert_refused("gridtown sweep a.town missing.town --frames 1", 1, "missing.town");
}
END_TEST

/* A door on the left comes first in reading order, and takes the number 1 from the old one. */
START_TEST(exits_are_compared_by_number_only_if_they_are_the_same_doors) {
    const char *added_below[] = {HALL("#"), HALL("#") "X.....#\n"};
    Comparison *comparison = compare(added_below, 2, 1);
    ck_assert_ptr_nonnull(quantities_find(&comparison->quantities, "exit_1"));
    comparison_destroy(comparison);

    comparison = compare((const char *[]){HALL("#"), HALL("X")}, 2, 1);
    ck_assert_ptr_null(quantities_find(&comparison->quantities, "exit_1"));
    comparison_destroy(comparison);
    write_halls();
    ASSERT_CONTAINS(shell(HALLS).err, "not the same doors");
}
END_TEST

START_TEST(a_label_stands_apart_from_its_caption) {
    const Quantity quantity = {.caption = "People out by exit", .label = "north"};
    ck_assert_str_eq(message_text(quantity_caption(&quantity, &(Message){0})),
                     "People out by exit 'north'");
}
END_TEST

START_TEST(a_travel_time_from_too_few_trips_is_not_shown) {
    const Quantity time = {"travel_time", "Travel time", "s", "", IN_FRAMES, true};
    static const struct {
        int frames;
        const char *shown;
    } runs[] = {{52, "too few got through"}, {1000, "449 s"}};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        Figures summary = {0};
        Message amount = {0};
        figures_integer(&summary, "frames", runs[i].frames);
        figures_number(&summary, "travel_time", 449);
        quantity_amount_so_far(&time, &summary, (Scale){7.5, 1}, &amount);
        ck_assert_str_eq(formatted("%s", message_text(&amount)), runs[i].shown);
    }
    write_file("a.town", "[cars]\ninflow = 0.3\nmax_speed = 1\n[map]\n>>>>>>>>>>>>>>>>>>>>\n");
    ASSERT_CONTAINS(shell("gridtown sweep a.town ring --frames 26 --seeds 9").err,
                    "try longer runs");
    ck_assert(!strstr(shell("gridtown sweep a.town ring --frames 300").err, "try longer runs"));
}
END_TEST

TEST_SUITE("comparison", a_label_stands_apart_from_its_caption,
           exits_are_compared_by_number_only_if_they_are_the_same_doors,
           equivalent_variants_differ_once_in_twenty_however_many_they_are,
           each_town_is_measured_in_its_own_units,
           an_amount_has_the_digits_that_its_margin_warrants,
           scenarios_are_paired_by_the_seeds_of_the_first,
           shards_of_several_scenarios_make_up_the_whole,
           scenarios_that_cannot_be_compared_well_are_told,
           a_travel_time_from_too_few_trips_is_not_shown)
