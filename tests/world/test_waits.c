/* What the figures about waiting count, on roads simple enough to work out by hand. */
#include "support/town.h"

/* One car arrives in each frame. The lane is closed after two cells. */
static const char closed[] =
    "[cars]\ninflow = 1\nmax_speed = 1\ndawdle = 0\n[events]\n0 paint 2,0 #\n[map]\n>>>>>\n";

START_TEST(the_wait_on_the_map_and_the_wait_outside_are_told_apart) {
    World *world = town_open(closed, "");
    town_run(world, 10);
    /* The two on the map stand from frame 3 on. Eight more arrive in frames 3 to 10. */
    ck_assert_double_eq(town_figure(world, NULL, "longest_wait"), 8);
    ck_assert_double_eq(town_figure(world, NULL, "wait_time"), 8);
    ck_assert_double_eq(town_figure(world, NULL, "waiting"), 8);
    ck_assert_double_eq(town_figure(world, NULL, "entry_wait"), (7 + 6 + 5 + 4 + 3 + 2 + 1) / 10.0);

    Totals warmed_up = world->totals;
    town_run(world, 2);
    ck_assert_double_eq(town_figure(world, &warmed_up, "wait_time"), 2);
    ck_assert_double_eq(town_figure(world, &warmed_up, "entry_wait"), (8 + 9) / 10.0);
    town_close(world);
}
END_TEST

START_TEST(the_mean_wait_is_never_above_the_longest) {
    const char *towns[] = {"gridlock", "challenge-crossing", "roadworks"};
    for (size_t i = 0; i < COUNT_OF(towns); i++) {
        World *world = town_open(towns[i], "cars.inflow=0.5");
        for (int part = 0; part < 20; part++) {
            Totals start = world->totals;
            town_hurry(world, 100);
            ck_assert_double_le(town_figure(world, NULL, "wait_time"),
                                town_figure(world, NULL, "longest_wait"));
            ck_assert_double_le(town_figure(world, &start, "wait_time"), 100);
            ck_assert_double_le(town_figure(world, &start, "entry_wait"), 100);
        }
        town_close(world);
    }
}
END_TEST

START_TEST(a_detector_counts_on_the_cells_where_vehicles_come_in) {
    World *world = town_open(
        "[cars]\ninflow = 0.1\n[buses]\ninflow = 0.05\n[detector a]\nat = 0,0\n"
        "[detector b]\nat = 2,0\n[detector c]\nat = 8,0\n[events]\n200 set cars.inflow 0\n"
        "200 set buses.inflow 0\n[map]\n>>>>>>>>>\n",
        "");
    town_run(world, 300);
    double trips = town_figure(world, NULL, "trips");
    ck_assert_double_gt(trips, 15);
    ck_assert_double_eq(town_figure(world, NULL, "detector_a_count"), trips);
    ck_assert_double_eq(town_figure(world, NULL, "detector_b_count"), trips);
    ck_assert_double_eq(town_figure(world, NULL, "detector_c_count"), trips);
    town_close(world);
}
END_TEST

TEST_SUITE("waits", the_wait_on_the_map_and_the_wait_outside_are_told_apart,
           the_mean_wait_is_never_above_the_longest,
           a_detector_counts_on_the_cells_where_vehicles_come_in)
