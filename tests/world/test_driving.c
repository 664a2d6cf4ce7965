/* Vehicles on lanes: the Nagel-Schreckenberg rule, the wrap, parallel lanes and open roads. */
#include "support/town.h"

#include <math.h>

static const char ring[] = "[cars]\nmax_speed = 5\n[generate]\nkind = ring\nlength = 2000\n";

static double ring_flow(const char *settings, int frames) {
    World *world = town_open(ring, settings);
    town_hurry(world, 1500);
    Totals start = world->totals;
    town_hurry(world, frames);
    double flow = town_figure(world, &start, "flow");
    town_close(world);
    return flow;
}

/* The expected flows were computed by a separate program, on a longer ring for longer. */
START_TEST(ring_flows_match_the_computed_ones) {
    static const double densities[] = {0.05, 0.1, 0.2, 0.5, 0.8};
    static const double flows[][5] = {{0.2368, 0.4684, 0.4786, 0.3239, 0.1411},
                                      {0.2240, 0.3168, 0.2931, 0.2004, 0.0896}};
    for (size_t row = 0; row < COUNT_OF(flows); row++) {
        for (size_t i = 0; i < COUNT_OF(densities); i++) {
            const char *settings =
                formatted("cars.dawdle=%g cars.density=%g", 0.25 * (double)(row + 1), densities[i]);
            ck_assert_double_eq_tol(ring_flow(settings, (int)(700 / densities[i])), flows[row][i],
                                    0.005);
        }
    }
}

START_TEST(ring_flows_match_the_exact_formulas) {
    ck_assert_double_eq_tol(ring_flow("cars.dawdle=0 cars.density=0.1", 100), 0.5, 1e-12);
    ck_assert_double_eq_tol(ring_flow("cars.dawdle=0 cars.density=0.3", 100), 0.7, 1e-12);
    ck_assert_double_eq_tol(ring_flow("cars.max_speed=1 cars.dawdle=0.25 cars.density=0.3", 2000),
                            (1 - sqrt(1 - 4 * 0.75 * 0.3 * 0.7)) / 2, 0.002);
}

START_TEST(slow_starters_keep_whichever_state_they_begin_in) {
    const char *settings =
        "cars.density=0.1 cars.dawdle=0.015625 cars.start_dawdle=0.75 cars.spacing=";
    ck_assert_double_eq_tol(ring_flow(formatted("%seven", settings), 2000), 0.498, 0.005);
    ck_assert_double_eq_tol(ring_flow(formatted("%spacked", settings), 12000), 0.224, 0.015);
}

START_TEST(a_car_speeds_up_by_one_and_does_not_slow_at_the_wrap) {
    World *world =
        town_open("[world]\nwrap = both\n[cars]\nat = 0,0\ndawdle = 0\n[map]\n>>>>>>>>>>\n", "");
    static const int xs[] = {1, 3, 6, 9, 2, 5};
    for (size_t i = 0; i < COUNT_OF(xs); i++) {
        town_run(world, 1);
        ASSERT_AT(world, 0, xs[i], 0);
    }
    town_close(world);
}

START_TEST(a_bus_follows_its_front_round_bends_and_over_the_wrap) {
    World *world = town_open("[world]\nwrap = y\n[buses]\nat = 0,2\ndawdle = 0\nmax_speed = 1\n"
                             "[map]\nv..\nv..\n>>v\n..v\nv<<\n",
                             "");
    town_run(world, 7);
    ASSERT_AT(world, 0, 0, 0);
    const Network *network = &world->traffic.network;
    ck_assert_int_eq(slot_cell(network, vehicle_slot_behind(network, town_vehicle(world, 0), 2)),
                     4 * 3 + 1);
    town_close(world);
}

START_TEST(without_a_wrap_a_lane_takes_its_vehicles_out) {
    World *world = town_open(
        "[cars]\nat = 0,0\ndawdle = 0\nmax_speed = 1\n[detector]\nat = 2,0\n[map]\n>>>>>\n", "");
    town_run(world, 5);
    ck_assert(!town_vehicle(world, 0));
    ck_assert_double_eq(town_figure(world, NULL, "travel_time"), 5);
    ck_assert_double_eq(town_figure(world, NULL, "detector_count"), 1);
    ck_assert_double_eq(town_figure(world, NULL, "detector_speed"), 1);
    town_close(world);
}

START_TEST(a_detector_also_counts_those_who_pass_over_it_between_frames) {
    World *world = town_open("[cars]\ncount = 2\nspacing = even\ndawdle = 0\nmax_speed = 5\n"
                             "[detector a]\nat = 7,0\n[generate]\nlength = 50\n",
                             "");
    town_run(world, 100);
    ck_assert_double_eq(town_figure(world, NULL, "detector_a_count"), 20);
    ck_assert_double_eq(town_figure(world, NULL, "detector_a_flow"), 0.2);
    town_close(world);
}

static const char two_lanes[] = "[world]\nwrap = x\n[cars]\nat = 0,1\ndawdle = 0\n"
                                "[cars broken]\nat = 12,1\nmax_speed = 0\n"
                                "[map]\n>>>>>>>>>>>>>>>>>>>>>>>>\n>>>>>>>>>>>>>>>>>>>>>>>>\n";

START_TEST(a_blocked_lane_is_left_for_a_parallel_one) {
    World *free_to = town_open(two_lanes, "");
    World *not_to = town_open(two_lanes, "cars.overtake=off");
    town_run(free_to, 60);
    town_run(not_to, 60);
    ck_assert_int_eq(town_vehicle(free_to, 0)->speed, 3);
    ck_assert_int_eq(town_position(free_to, 0).y, 0);
    ASSERT_AT(not_to, 0, 11, 1);
    town_close(free_to);
    town_close(not_to);
}

START_TEST(two_full_lanes_merge_by_turns) {
    static const char *const maps[] = {
        ">>>>>>>>>>>>>>>>>>>>#......\n>>>>>>>>>>>>>>>>>>>>>>>>>>>\n",
        ">>>>>>>>>>>>>>>>>>>v.......\n>>>>>>>>>>>>>>>>>>>>>>>>>>>\n"};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        World *world = town_open(formatted("[cars]\ninflow = 1\novertake = off\n[buses]\ninflow = "
                                           "0.5\n[detector top]\nat = 4,0\n"
                                           "[detector bottom]\nat = 4,1\n[map]\n%s",
                                           maps[i]),
                                 "");
        town_run(world, 3000);
        double top = town_figure(world, NULL, "detector_top_count");
        double bottom = town_figure(world, NULL, "detector_bottom_count");
        ck_assert_msg(MIN(top, bottom) > 200 && MIN(top, bottom) > MAX(top, bottom) / 3,
                      "%g against %g", top, bottom);
        town_close(world);
    }
}

START_TEST(those_who_cannot_enter_are_counted_and_weigh_on_the_averages) {
    World *world =
        town_open("[cars]\ninflow = 1\n[cars broken]\nat = 3,0\nmax_speed = 0\n[map]\n>>>>>\n", "");
    town_run(world, 100);
    ck_assert_double_eq(town_figure(world, NULL, "vehicles"), 4);
    ck_assert_double_eq(town_figure(world, NULL, "waiting"), 97);
    /* At the start of frame t there are t newcomers, in or out, and the broken car. */
    ck_assert_int_eq(world->totals.of[TOTAL_VEHICLE_FRAMES], 99 * 100 / 2 + 100);
    ck_assert_double_gt(town_figure(world, NULL, "stopped_share"), 0.99);
    town_close(world);
}

START_TEST(painting_waits_for_whoever_is_in_the_way) {
    World *world = town_open(
        "[world]\nwrap = x\n[cars]\nat = 2,0\ndawdle = 0\nmax_speed = 1\n"
        "[events]\n0 paint 2,0 #\n20 paint 2,0 >\n20 set cars.max_speed 2\n[map]\n>>>>>>>>\n",
        "");
    town_hurry(world, 20);
    ck_assert_int_eq(world->scenario.grid.cells[2], MAP_WALL);
    ck_assert_uint_eq(world->traffic.network.flaws.count, 1);
    ASSERT_AT(world, 0, 1, 0);
    town_hurry(world, 2);
    ASSERT_AT(world, 0, 4, 0);
    town_close(world);
}

START_TEST(even_a_lane_that_soon_ends_is_used_to_get_a_full_ring_moving) {
    World *world = town_open("[world]\nwrap = x\n[cars]\ncount = 12\narea = "
                             "0,0,11,0\n[map]\n>>>>>>>>>>>>\n>>>>>...>>>>\n",
                             "");
    town_run(world, 2000);
    ck_assert(isnan(town_figure(world, NULL, "gridlock")));
    ck_assert_double_lt(town_figure(world, NULL, "longest_wait"), 500);
    town_close(world);
}

START_TEST(a_density_of_one_fills_every_cell_that_a_car_can_start_on) {
    World *world = town_open("[cars]\ndensity = 1\n[map]\n>>>>>>\n>>^...\n", "");
    ck_assert_double_eq(town_figure(world, NULL, "vehicles"), 8);
    town_close(world);
}

/* The rule as the textbook has it. Cars on a ring cannot pass, so each keeps the one ahead. */
static void step_by_the_book(Vehicle *cars, int count, int top_speed, int cells, Moment now) {
    for (int i = 0; i < count; i++) {
        int gap = (cars[(i + 1) % count].slot - cars[i].slot - 1 + cells) % cells;
        int speed = MIN(MIN(cars[i].speed + 1, top_speed), gap);
        int64_t chance = cars[i].speed == 0 ? CERTAIN / 2 : CERTAIN / 4;
        cars[i].braking = speed < MAX(cars[i].speed, 1);
        speed -= speed > 0 &&
                 random_chance(chance_for(chance_key(now, PURPOSE_DAWDLE), cars[i].id), chance);
        cars[i].speed = (uint8_t)speed;
        cars[i].standing = speed == 0 ? cars[i].standing + 1 : 0;
    }
    for (int i = 0; i < count; i++) {
        cars[i].slot = (cars[i].slot + cars[i].speed) % cells;
    }
}

START_TEST(every_car_follows_the_rule_whatever_the_fleets_size_and_speed) {
    enum { CELLS = 2000, MAX_CARS = 450 };
    static const int trials[][2] = {{1, 30}, {63, 30}, {65, 8}, {192, 7}, {193, 1}, {MAX_CARS, 5}};
    for (size_t trial = 0; trial < COUNT_OF(trials); trial++) {
        int count = trials[trial][0];
        World *world = town_open(formatted("[cars]\ncount = %d\nmax_speed = %d\ndawdle = 0.25\n"
                                           "start_dawdle = 0.5\n[generate]\nlength = %d",
                                           count, trials[trial][1], CELLS),
                                 "");
        const Section *section = scenario_find_section(&world->scenario, SECTION_CARS, NULL);
        const VehicleTable *table =
            &world->traffic.fleets[section - world->scenario.sections.items].vehicles;
        Vehicle cars[MAX_CARS];
        for (int i = 0; i < count; i++) {
            cars[i] = vehicles_get(table, (size_t)i);
            ck_assert(i == 0 || cars[i].slot > cars[i - 1].slot);
        }
        for (int frame = 0; frame < 150; frame++) {
            step_by_the_book(cars, count, trials[trial][1], CELLS, world->now);
            town_hurry(world, 1);
        }
        for (int i = 0; i < count; i++) {
            Vehicle car = vehicles_get(table, (size_t)i);
            ck_assert(car.slot == cars[i].slot && car.speed == cars[i].speed &&
                      car.standing == cars[i].standing && car.braking == cars[i].braking);
        }
        town_close(world);
    }
}

START_TEST(threads_change_no_result) {
    const char *town = "[world]\nwrap = none\n[cars]\ncount = 50000\n[buses]\ncount = 1000\n"
                       "[cars fast]\ncount = 74000\nmax_speed = 5\n"
                       "[generate]\nkind = grid\nblock = 20\ncolumns = 90\nrows = 90\n";
    World *alone = town_open(town, "");
    World *shared = town_open(town, "");
    shared->threads = 3;
    town_hurry(alone, 15);
    town_hurry(shared, 15);
    ck_assert_uint_gt(traffic_count(&shared->traffic), 120000); /* enough for three */
    ck_assert_int_gt(shared->totals.of[TOTAL_TRIPS], 0);
    ck_assert_uint_eq(town_hash(shared), town_hash(alone));
    ck_assert_mem_eq(&shared->totals, &alone->totals, sizeof(Totals));
    town_close(alone);
    town_close(shared);
}

TEST_SUITE("driving", ring_flows_match_the_computed_ones, ring_flows_match_the_exact_formulas,
           slow_starters_keep_whichever_state_they_begin_in,
           a_car_speeds_up_by_one_and_does_not_slow_at_the_wrap,
           a_bus_follows_its_front_round_bends_and_over_the_wrap,
           without_a_wrap_a_lane_takes_its_vehicles_out,
           a_detector_also_counts_those_who_pass_over_it_between_frames,
           a_blocked_lane_is_left_for_a_parallel_one, two_full_lanes_merge_by_turns,
           those_who_cannot_enter_are_counted_and_weigh_on_the_averages,
           painting_waits_for_whoever_is_in_the_way,
           even_a_lane_that_soon_ends_is_used_to_get_a_full_ring_moving,
           a_density_of_one_fills_every_cell_that_a_car_can_start_on, threads_change_no_result,
           every_car_follows_the_rule_whatever_the_fleets_size_and_speed)
