/* Bus lines and their passengers. */
#include "support/town.h"

#include <math.h>

static const char line[] =
    "[world]\nwrap = x\n"
    "[buses]\nat = 2,0\nstops = 8,1 24,1\nmax_speed = 2\ndawdle = 0\ndwell = 1\nboarding = 3\n"
    "[people]\narea = 6,2,10,3\ncount = 4\nbehavior = commute\n[map]\n"
    ">>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>\n"
    "#.......B.......#.......B.......\n"
    "#...............#...............\n"
    "#...............#...........X...\n";

START_TEST(commuters_ride_to_another_stop_and_walk_out) {
    World *world = town_open(line, "");
    town_run(world, 18);
    ck_assert_double_eq(town_figure(world, NULL, "passengers"), 4);
    ck_assert_double_eq(town_figure(world, NULL, "people"), 4);
    ck_assert(!town_person(world, 1));
    town_run(world, 40);
    ck_assert_double_eq(town_figure(world, NULL, "exited"), 4);
    ck_assert_double_gt(town_figure(world, NULL, "passenger_wait"), 0);
    town_close(world);
}

static int frames_at_first_stop(const char *settings) {
    World *world = town_open(line, settings);
    int frames = 0;
    for (int i = 0; i < 22; i++) {
        town_run(world, 1);
        frames += town_position(world, 0).x == 8 && town_vehicle(world, 0)->speed == 0;
    }
    town_close(world);
    return frames;
}

START_TEST(boarding_takes_time_and_stops_at_the_capacity) {
    ck_assert_int_eq(frames_at_first_stop("people.count=0"), 1);
    ck_assert_int_eq(frames_at_first_stop(""), 1 + 4 * 3);
    ck_assert_int_eq(frames_at_first_stop("buses.capacity=2"), 1 + 2 * 3);
}

START_TEST(a_second_bus_gets_to_the_stop_too) {
    World *world = town_open(line, "buses.count=2 buses.area=0,0,5,0 buses.capacity=2");
    int fullest[2] = {0};
    for (int frame = 0; frame < 25; frame++) {
        town_run(world, 1);
        for (int id = 0; id < 2; id++) {
            fullest[id] = MAX(fullest[id], town_vehicle(world, id)->riders);
        }
    }
    ck_assert(fullest[0] == 2 && fullest[1] == 2);
    town_close(world);
}

START_TEST(a_bus_changes_lanes_to_reach_its_stops) {
    World *world = town_open(
        "[world]\nwrap = x\n[buses]\nat = 2,1\nstops = 14,3 28,0\n[cars]\ncount = 6\n[map]\n"
        "............................B...\n>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>\n"
        ">>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>\n..............B.................\n",
        "");
    town_run(world, 1000);
    ck_assert_double_lt(town_figure(world, NULL, "bus_headway"), 45);
    town_close(world);
}

static double bunching(const char *settings) {
    World *world = town_open("bunching", settings);
    town_run(world, 1500);
    Totals start = world->totals;
    town_hurry(world, 3000);
    double spread = town_figure(world, &start, "bus_bunching");
    town_close(world);
    return spread;
}

START_TEST(passengers_make_buses_bunch_and_holding_cures_it) {
    ck_assert_double_lt(bunching("people.inflow=0 buses.dawdle=0"), 0.3);
    ck_assert_double_gt(bunching(""), 1);
    ck_assert_double_lt(bunching("buses.hold=35"), 0.25);
}

START_TEST(the_town_keeps_its_laws_its_people_and_its_buses_going) {
    World *world = town_open("town", "");
    town_run(world, 3000);
    town_hurry(world, 6000);
    Totals start = world->totals;
    town_hurry(world, 1000);
    ck_assert_double_gt(town_figure(world, NULL, "people"), 20);
    ck_assert_double_gt(town_figure(world, &start, "boardings"), 30);
    ck_assert_double_eq(town_figure(world, NULL, "vehicles"), 27);
    ck_assert(isnan(town_figure(world, NULL, "gridlock")));
    town_close(world);
}

START_TEST(a_line_that_cannot_work_names_the_cell) {
    ASSERT_CONTAINS(town_refusal("[buses]\nstops = 3,1 9,1\n[map]\n>>>>>>\n...B..\n", ""),
                    "test.town:2: 9,1 is outside the map");
    ASSERT_CONTAINS(town_refusal("[buses]\nstops = 3,1 4,1\n[map]\n>>>>>>\n...B..\n", ""),
                    "no stop at 4,1");
    ASSERT_CONTAINS(town_refusal("[buses]\nstops = 3,1 4,2\n[map]\n>>>>>>\n...B..\n....B.\n", ""),
                    "stop at 4,2 is on no route");
    ASSERT_CONTAINS(town_refusal("[buses]\nstops = 3,1 5,1\n[map]\n>>>>>>\n...B.B\n", ""),
                    "stop at 3,1 is on no route");
    ASSERT_CONTAINS(town_refusal("[people]\nbehavior = commute\n[map]\n.B\n", ""),
                    "test.town:2: commuters need a bus line");
}

START_TEST(a_line_over_all_stops_follows_the_map) {
    World *world = town_open(line, "buses.stops=all");
    town_run(world, 18);
    ck_assert_double_eq(town_figure(world, NULL, "passengers"), 4);
    town_apply(world, "paint 24,1 .");
    town_apply(world, "paint 8,1 .");
    ck_assert_int_eq(world->traffic.fleets[1].line.count, 0);
    town_run(world, 40);
    ck_assert_double_eq(town_figure(world, NULL, "passengers"), 4);
    town_apply(world, "paint 8,1 B");
    town_apply(world, "paint 30,1 B");
    town_apply(world, "paint 20,1 B");
    const Line *route = &world->traffic.fleets[1].line;
    ck_assert(route->count == 3 && route->stops[1].cell == 32 + 20 &&
              route->stops[2].cell == 32 + 30);
    town_run(world, 60);
    ck_assert_double_eq(town_figure(world, NULL, "passengers"), 0);
    town_close(world);
}

START_TEST(those_who_stop_commuting_board_no_bus) {
    World *world = town_open(line, "");
    town_run(world, 2);
    town_apply(world, "set people.behavior stand");
    town_run(world, 40);
    ck_assert_double_eq(town_figure(world, NULL, "boardings"), 0);
    town_close(world);
}

START_TEST(riders_who_leave_the_map_count_as_gone_elsewhere) {
    /* Only a line with an inflow may leave the map. A count of 0 takes the bus's `at` away. */
    World *world = town_open(
        line,
        "world.wrap=none buses.inflow=0.000001 buses.count=0 buses.area=0,0,2,0 buses.count=1");
    town_run(world, 18);
    /* With no ground to get off on, they stay on the bus. */
    town_apply(world, "fill 17,2 31,3 #");
    for (int x = 17; x < 32; x++) {
        town_apply(world, formatted("paint %d,1 %c", x, x == 24 ? 'B' : '#'));
    }
    town_run(world, 60);
    /* The first fills the stop's own cell. */
    ck_assert_double_eq(town_figure(world, NULL, "exited"), 3);
    ck_assert_double_eq(town_figure(world, NULL, "exited_elsewhere"), 3);
    town_close(world);
}

START_TEST(a_line_of_one_stop_halts_once_a_lap) {
    const char *ring =
        "[world]\nwrap = x\n[buses]\nat = 2,0\nstops = 9,1\nmax_speed = 1\ndawdle = 0\n"
        "[map]\n>>>>>>>>>>>>>>>>>>>>\n.........B..........\n";
    const struct {
        const char *settings;
        double lap;
    } cases[] = {
        {"", 20 + 2}, {"buses.stops=all", 20 + 2}, {"buses.dwell=0", 20}, {"buses.hold=50", 50}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        World *world = town_open(ring, cases[i].settings);
        town_run(world, 300);
        ck_assert_double_eq(town_figure(world, NULL, "bus_headway"), cases[i].lap);
        town_close(world);
    }
    /* One that is slow to move off does not open its doors again. */
    World *world = town_open(ring, "buses.start_dawdle=0.8");
    town_run(world, 1000);
    ck_assert_double_gt(town_figure(world, NULL, "bus_headway"), 20 + 2);
    town_close(world);
    ASSERT_CONTAINS(town_refusal(ring, "world.wrap=none"), "no lane leads back to the stop at 9,1");
}
END_TEST

TEST_SUITE("transit", a_line_of_one_stop_halts_once_a_lap,
           commuters_ride_to_another_stop_and_walk_out,
           boarding_takes_time_and_stops_at_the_capacity, a_second_bus_gets_to_the_stop_too,
           a_bus_changes_lanes_to_reach_its_stops, passengers_make_buses_bunch_and_holding_cures_it,
           the_town_keeps_its_laws_its_people_and_its_buses_going,
           a_line_that_cannot_work_names_the_cell, a_line_over_all_stops_follows_the_map,
           those_who_stop_commuting_board_no_bus, riders_who_leave_the_map_count_as_gone_elsewhere)
