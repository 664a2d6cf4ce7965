/* Who goes first, and that nobody blocks a junction or waits for ever. town_run itself checks that
 * no two take one cell and that no light is run. */
#include "support/town.h"
#include "world/traffic/driving.h"

#include <math.h>

#define CROSSING(J)                                                                                \
    "[map]\n....v^....\n....v^....\n....v^....\n....v^....\n<<<<" J J "<<<<\n>>>>" J J ">>>>\n"    \
    "....v^....\n....v^....\n....v^....\n....v^....\n"

static const char steady[] = "cars.dawdle=0 cars.max_speed=1 cars.turn=0";

/* The frame in which a vehicle's front is first on a junction cell, running on until all `count`
 * have been. */
static void find_entries(World *world, int count, int64_t entered[]) {
    for (int id = 0; id < count; id++) {
        entered[id] = NEVER;
    }
    for (int frame = 1; frame <= 40; frame++) {
        town_run(world, 1);
        for (int id = 0; id < count; id++) {
            const Vehicle *vehicle = town_vehicle(world, id);
            if (entered[id] == NEVER && vehicle && vehicle->crossing) {
                entered[id] = frame;
            }
        }
    }
    for (int id = 0; id < count; id++) {
        ck_assert_msg(entered[id] != NEVER, "vehicle %d never entered", id);
    }
    town_close(world);
}

START_TEST(right_goes_before_left) {
    static const char *const lines[] = {"3,5", "5,6", "6,4",
                                        "4,3"}; /* each has the next on its right */
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        int64_t entered[2];
        find_entries(
            town_open(formatted("[cars left]\nat = %s\n[cars right]\nat = %s\n" CROSSING("+"),
                                lines[i], lines[(i + 1) % 4]),
                      steady),
            2, entered);
        ck_assert_int_eq(entered[1], 1);
        ck_assert_int_gt(entered[0], 1);
    }
}

START_TEST(a_stand_off_of_four_is_ended_by_lot) {
    int firsts[4] = {0};
    for (int seed = 0; seed < 120; seed++) {
        int64_t entered[4];
        find_entries(town_open("[cars a]\nat = 3,5\n[cars b]\nat = 5,6\n[cars c]\nat = 6,4\n[cars "
                               "d]\nat = 4,3\n" CROSSING("+"),
                               formatted("%s world.seed=%d", steady, seed)),
                     4, entered);
        for (int id = 0; id < 4; id++) {
            firsts[id] += entered[id] == 1;
        }
    }
    for (int id = 0; id < 4; id++) {
        ck_assert_int_ge(firsts[id], 15); /* 30 expected, with a standard deviation of 4.7 */
    }
}

/* Eastbound traffic can only go straight on or turn left. */
static const char side_street[] =
    "[map]\n.....^....\n.....^....\n.....^....\n<<<<++<<<<\n>>>>++>>>>\n";

START_TEST(a_left_turner_gives_way_but_not_for_ever) {
    const char *text =
        formatted("[cars turner]\nat = 3,4\n[cars oncoming]\nat = 7,3\n%s", side_street);
    int64_t entered[2];
    find_entries(town_open(text, formatted("%s cars.turner.turn=1", steady)), 2, entered);
    ck_assert_int_gt(entered[0], entered[1]);

    text = formatted(
        "[cars turner]\nat = 0,4\n[cars oncoming]\narea = 6,3,9,3\ncount = 4\ninflow = 1\n%s",
        side_street);
    find_entries(town_open(text, formatted("%s cars.turner.turn=1", steady)), 1, entered);
    ck_assert_int_lt(entered[0], 20);
}

START_TEST(opposing_left_turners_both_get_through) {
    const char *text = "[cars a]\nat = 1,3\n[cars b]\nat = "
                       "4,2\n[map]\n...^..\n...^..\n..++<<\n>>++..\n..v...\n..v...\n";
    int both_left = 0;
    for (int seed = 0; seed < 20; seed++) {
        World *world = town_open(text, formatted("%s world.seed=%d", steady, seed));
        town_run(world, 1);
        const Path *paths = world->traffic.network.paths.items;
        int left = 0;
        for (int id = 0; id < 2; id++) {
            const Vehicle *vehicle = town_vehicle(world, id);
            left += paths[vehicle->crossing ? vehicle->path : vehicle->next_path].turn == TURN_LEFT;
        }
        both_left += left == 2;
        town_run(world, 14);
        ck_assert_double_eq(town_figure(world, NULL, "vehicles"), 0);
        town_close(world);
    }
    ck_assert_int_gt(both_left, 0);
}

START_TEST(cars_turn_as_often_as_they_are_told) {
    World *world = town_open(
        "[cars]\narea = 0,5,0,5\ninflow = 0.2\nturn = 0.3\n[detector straight]\nat = 9,5\n"
        "[detector left]\nat = 5,0\n[detector back]\nat = 0,4\n" CROSSING("+"),
        "");
    town_hurry(world, 20000);
    double trips = town_figure(world, NULL, "trips");
    ck_assert_double_eq_tol(town_figure(world, NULL, "detector_straight_count") / trips, 0.7,
                            0.025);
    ck_assert_double_eq_tol(town_figure(world, NULL, "detector_left_count") / trips, 0.15, 0.02);
    ck_assert_double_eq(town_figure(world, NULL, "detector_back_count"), 0);
    town_close(world);
}

static void assert_nobody_stands_in_a_junction(const World *world) {
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        for (size_t j = 0; j < world->traffic.fleets[i].vehicles.count; j++) {
            const Vehicle *vehicle = vehicles_open(&world->traffic.fleets[i].vehicles, j);
            if (vehicle->crossing && vehicle->standing > 3) {
                ck_abort_msg("vehicle %d stands in a junction in frame %ld", vehicle->id,
                             (long)world->now.frame);
            }
        }
    }
}

START_TEST(a_queue_leaves_the_junction_free_for_cross_traffic) {
    World *world = town_open(
        "[cars]\ninflow = 0.3\nturn = 0\ndawdle = 0\n[cars broken]\nat = 9,2\nmax_speed = 0\n"
        "[detector]\nat = 4,4\n[map]\n....v.....\n....v.....\n>>>>*>>>>>\n....v.....\n....v.....\n",
        "");
    for (int frame = 0; frame < 400; frame++) {
        town_run(world, 1);
        assert_nobody_stands_in_a_junction(world);
    }
    ck_assert_double_gt(town_figure(world, NULL, "detector_count"), 60);
    town_close(world);
}

START_TEST(junctions_closer_than_a_bus_is_long_are_crossed_as_one) {
    World *world = town_open("[world]\nwrap = both\n[buses]\ncount = 3\ndawdle = 0\n[cars]\ncount "
                             "= 4\ndawdle = 0\n[lights]\ngreen = 7\n[map]\n"
                             "....v..^....\n....v..^....\n....v..^....\n>>>>*>>*>>>>\n....v..^...."
                             "\n....v..^....\n....v..^....\n",
                             "");
    ck_assert_uint_eq(world->traffic.network.junctions.count, 1);
    for (int frame = 0; frame < 1000; frame++) {
        town_run(world, 1);
        assert_nobody_stands_in_a_junction(world);
    }
    ck_assert_double_lt(town_figure(world, NULL, "longest_wait"), STARVING_AFTER);
    town_close(world);
}

START_TEST(lane_changes_leave_a_crossing_bus_its_room) {
    static const char crowded[] =
        "[world]\nwrap = both\n[cars]\ndensity = 0.45\nmax_speed = 2\nturn = 0.1\n"
        "[buses]\ncount = 3\nlength = 4\n[map]\n"
        "^.....v^.............v^\n"
        "+>>>>>++>>>++>>=>>>>>++\n"
        "^.....v^...vv........v^\n"
        "=.....v^...vv........==\n"
        "^.....v^...vv........v^\n"
        "^.....v^...vv........v^\n"
        "^.....v^...vv........v^\n"
        "^.....v^...vv........v^\n"
        "^.....==...vv........v^\n"
        "^.....v^...vv........v^\n"
        "+>>>>>++>>>**>=>>>>>>++\n"
        "+>>>>>++>>>**>=>>>>>>++\n"
        "=.....v^.............==\n"
        "^.....v^.............v^\n";
    for (int seed = 1; seed <= 20; seed++) {
        World *world = town_open(crowded, formatted("world.seed=%d", seed));
        town_hurry(world, 5000);
        ck_assert_msg(world->traffic.longest_wait < 1500, "seed %d: someone stood for %ld frames",
                      seed, (long)world->traffic.longest_wait);
        town_close(world);
    }
}
END_TEST

START_TEST(a_junction_may_lie_across_the_wrap) {
    World *world = town_open("[world]\nwrap = both\n[cars]\ncount = 5\n[buses]\ncount = 1\n[map]\n"
                             "*>>>>>>*\n^......v\n^......v\n^......v\n^......v\n*<<<<<<*\n",
                             "");
    ck_assert_uint_eq(world->traffic.network.junctions.count, 1);
    ck_assert_uint_eq(world->traffic.network.paths.count, 12);
    town_run(world, 500);
    ck_assert_double_lt(town_figure(world, NULL, "longest_wait"), 100);
    town_close(world);
}

START_TEST(an_overloaded_roundabout_keeps_turning_and_serves_every_arm) {
    for (int length = 2; length <= 6; length += 2) {
        World *world = town_open(
            "roundabout",
            formatted("cars.inflow=0.4 buses.inflow=0.2 buses.length=%d cars.max_speed=4", length));
        ck_assert(world->traffic.network.junctions.items[0].circular);
        town_run(world, 1500);
        ck_assert_double_gt(town_figure(world, NULL, "trips"), 400);
        ck_assert_double_lt(town_figure(world, NULL, "longest_wait"), 100);
        town_close(world);
    }
}

START_TEST(a_driver_takes_another_exit_rather_than_wait_for_ever) {
    World *world = town_open("[cars]\nat = 3,5\n[cars broken]\nat = 6,5\n" CROSSING("+"),
                             formatted("%s cars.broken.max_speed=0", steady));
    town_run(world, 40);
    ck_assert(!town_vehicle(world, 0));
    town_close(world);
}

START_TEST(gridlock_in_one_block_is_reported_and_nobody_is_removed) {
    /* Every street leads into the block, and none out. Beside it, other traffic flows on. */
    World *world = town_open("[cars]\ninflow = "
                             "0.3\n[map]\n......v..\n>>+>>>+..\n..^...v..\n..^...v..\n..+<<<+<<\n.."
                             "^......\n.........\n>>>>>>>>>\n",
                             "");
    town_run(world, 400);
    double began = town_figure(world, NULL, "gridlock");
    ck_assert_double_lt(began, 100);
    const Network *network = &world->traffic.network;
    ck_assert(world->traffic.links[slot_link(network, network->cell_slots[9 + 4])].locked);
    ck_assert(!world->traffic.links[slot_link(network, network->cell_slots[7 * 9 + 4])].locked);
    ck_assert_double_ge(town_figure(world, NULL, "longest_wait"), 400 - began);
    town_close(world);
}

START_TEST(a_long_red_is_no_gridlock_but_a_full_ring_is) {
    World *world = town_open(
        "[world]\nwrap = both\n[cars]\ndensity = 0.6\n[lights]\ngreen = 300\n" CROSSING("*"), "");
    town_run(world, 1300);
    ck_assert(isnan(town_figure(world, NULL, "gridlock")));
    town_close(world);
    world = town_open("[cars]\ndensity = 1\n[generate]\n", "");
    town_run(world, 50);
    ck_assert_double_eq(town_figure(world, NULL, "gridlock"), 0);
    town_close(world);
}

START_TEST(the_bundled_gridlock_locks_unless_drivers_take_detours) {
    World *stubborn = town_open("gridlock", "");
    World *flexible = town_open("gridlock", "cars.detour=on");
    town_run(stubborn, 600);
    town_run(flexible, 3000);
    ck_assert(!isnan(town_figure(stubborn, NULL, "gridlock")));
    ck_assert(isnan(town_figure(flexible, NULL, "gridlock")));
    town_close(stubborn);
    town_close(flexible);
}

TEST_SUITE("junctions", right_goes_before_left, a_stand_off_of_four_is_ended_by_lot,
           a_left_turner_gives_way_but_not_for_ever, opposing_left_turners_both_get_through,
           cars_turn_as_often_as_they_are_told, a_queue_leaves_the_junction_free_for_cross_traffic,
           junctions_closer_than_a_bus_is_long_are_crossed_as_one,
           lane_changes_leave_a_crossing_bus_its_room, a_junction_may_lie_across_the_wrap,
           an_overloaded_roundabout_keeps_turning_and_serves_every_arm,
           a_driver_takes_another_exit_rather_than_wait_for_ever,
           gridlock_in_one_block_is_reported_and_nobody_is_removed,
           a_long_red_is_no_gridlock_but_a_full_ring_is,
           the_bundled_gridlock_locks_unless_drivers_take_detours)
