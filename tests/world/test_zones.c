/* Limits, priority roads, closures, bus lanes, turns and real times. town_run itself checks that no
 * limit is broken and no closed street entered. */
#include "support/town.h"
#include "world/query/streets.h"

#include <math.h>

#define CROSSING(J)                                                                                \
    "[map]\n......v^......\n......v^......\n......v^......\n......v^......\n......v^......\n"      \
    "<<<<<<" J J "<<<<<<\n>>>>>>" J J ">>>>>>\n"                                                   \
    "......v^......\n......v^......\n......v^......\n......v^......\n......v^......\n"
#define ROAD ">>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>\n"
#define RING "[generate]\nkind = ring\nlength = 100\n"
#define CITY "[generate]\nkind = grid\ncolumns = 3\nrows = 3\nblock = 8\n"

static int count_in(const World *world, SectionKind kind, Area area) {
    int count = 0;
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        const VehicleTable *vehicles = &world->traffic.fleets[i].vehicles;
        for (size_t j = 0; world->scenario.sections.items[i].kind == kind && j < vehicles->count;
             j++) {
            int cell = slot_cell(&world->traffic.network, vehicles->slot[j]);
            count += area_contains(area, grid_point(&world->scenario.grid, cell));
        }
    }
    return count;
}

START_TEST(a_lone_vehicle_keeps_any_limit_and_never_stands) {
    static const char *const drivers[] = {
        "[cars]\ncount = 1\nmax_speed = 5\n",
        "[cars]\ncount = 1\nmax_speed = 5\ndawdle = 0.6\nstart_dawdle = 0\n",
        "[buses]\ncount = 1\nmax_speed = 5\n",
        "[cars]\ncount = 1\nmax_speed = 5\nscript = s\n[script s]\ndrive limit\n"};
    static const double limits[] = {5, 13.5, 20, 27, 30, 50, 80, 110};
    for (size_t i = 0; i < COUNT_OF(drivers) * COUNT_OF(limits); i++) {
        double limit = limits[i % COUNT_OF(limits)];
        World *world = town_open(
            formatted("%s[zone]\nspeed_limit = %g\n" RING, drivers[i / COUNT_OF(limits)], limit),
            "");
        town_run(world, 40);
        Totals start = world->totals;
        town_run(world, 400);
        ck_assert_double_eq_tol(town_figure(world, &start, "vehicle_km_per_hour"), limit,
                                0.02 * limit);
        ck_assert_double_eq(town_figure(world, &start, "stopped_share"), 0);
        town_close(world);
    }
}

/* Three cells a frame are 81 km/h, and 75.6 with the dawdling. */
START_TEST(a_limit_near_the_top_speed_is_kept_from_below) {
    static const double cases[][2] = {{75, 75}, {77, 75.6}, {80, 76.8}, {100, 75.6}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text =
            formatted("[cars]\ncount = 1\n[zone]\nspeed_limit = %g\n" RING, cases[i][0]);
        ck_assert_double_eq_tol(town_figure_after(town_run, text, "", 3000, "vehicle_km_per_hour"),
                                cases[i][1], 0.5);
    }
}

/* Blocks of 8 cells and a junction of 2 take 10 frames at 27 km/h, and 5 at 54. */
START_TEST(a_green_wave_goes_by_the_limit) {
    World *world = town_open("[cars]\n[lights]\ncontrol = wave\ngreen = 40\n[zone]\n"
                             "speed_limit = 27\n[generate]\nkind = grid\nblock = 8\n",
                             "");
    const Signal *signals = world->traffic.signals;
    ck_assert_int_eq(signals[1].plan.offset - signals[0].plan.offset, 10);
    town_apply(world, "set zone.speed_limit 54");
    ck_assert_int_eq(signals[1].plan.offset - signals[0].plan.offset, 5);
    town_close(world);
}

START_TEST(the_lowest_limit_holds_and_detectors_and_scripts_see_it) {
    static const char text[] =
        "[cars]\ninflow = 0.05\nmax_speed = 5\n[zone slow]\narea = 20,0,29,0\nspeed_limit = 10\n"
        "[zone wide]\narea = 5,0,39,0\nspeed_limit = 50\n[detector a]\nat = 10,0\n[detector b]\nat "
        "= 25,0\n[map]\n" ROAD;
    ck_assert_double_eq_tol(27 * town_figure_after(town_run, text, "", 1500, "detector_a_speed"),
                            50, 2.5);
    ck_assert_double_eq_tol(27 * town_figure_after(town_run, text, "", 1500, "detector_b_speed"),
                            10, 0.5);
    ck_assert_double_eq(
        town_figure_after(
            town_run,
            "[cars]\ncount = 1\nscript = s\n[script s]\nif limit == 2\ntally seen\nend\ndrive 9\n"
            "[zone]\nspeed_limit = 30\n" RING,
            "", 10, "tally_seen"),
        10);
}

START_TEST(a_queue_flows_the_less_the_lower_the_limit) {
    double before = 0;
    for (int limit = 10; limit <= 40; limit += 10) {
        double trips = town_figure_after(
            town_run, "[cars]\ninflow = 1\n[zone]\narea = 15,0,34,0\n[map]\n" ROAD,
            formatted("zone.speed_limit=%d", limit), 1000, "trips");
        /* Not fewer than if the cars kept two cells apart, and no more than one in two frames. */
        ck_assert(trips > before && trips > 0.9 * 1000 * limit / 27 / 4 && trips <= 500);
        before = trips;
    }
}

START_TEST(a_priority_road_goes_first_and_the_side_road_still_gets_out) {
    static const char text[] =
        "[cars main]\narea = 0,6,0,6\ninflow = 0.4\n[cars side]\narea = 7,11,7,11\ninflow = 0.2\n"
        "[zone]\n[detector main]\nat = 12,6\n[detector side]\nat = 7,1\n" CROSSING("+");
    ck_assert_double_lt(
        town_figure_after(town_run, text, "cars.turn=0", 1000, "detector_main_count"), 330);
    /* The second box is too wide, and touches the side road. */
    static const char *const areas[] = {"0,5,13,6", "0,4,13,7"};
    for (size_t i = 0; i < COUNT_OF(areas); i++) {
        World *world =
            town_open(text, formatted("cars.turn=0 zone.priority=on zone.area=%s", areas[i]));
        town_run(world, 1000);
        ck_assert_double_gt(town_figure(world, NULL, "detector_main_count"), 380);
        ck_assert_double_gt(town_figure(world, NULL, "detector_side_count"), 1000 / 70.0);
        ck_assert_int_lt(world->traffic.longest_wait, 70);
        town_close(world);
    }
}

START_TEST(a_closure_empties_and_fills_again_by_the_clock) {
    static const char text[] =
        "[world]\nstart = 7:28\n[cars]\ncount = 40\n[buses]\ncount = 2\n[zone middle]\narea = "
        "9,9,20,20\n"
        "[events]\n7:30 set zone.middle.closed on\n7:40 set zone.middle.closed off\n" CITY;
    const Area middle = {{9, 9}, {20, 20}};
    World *world = town_open(text, "");
    town_run(world, 120);
    ck_assert_int_gt(count_in(world, SECTION_CARS, middle), 0);
    town_run(world, 150);
    World *copy = town_open(text, "");
    town_check_copy(world, copy);
    town_close(copy);
    while (world->now.frame < 720) {
        town_run(world, 1);
        ck_assert_int_eq(
            count_in(world, SECTION_CARS, middle) + count_in(world, SECTION_BUSES, middle), 0);
    }
    ck_assert_int_lt(world->traffic.longest_wait, 150);
    town_run(world, 100);
    ck_assert_int_gt(count_in(world, SECTION_CARS, middle), 0);
    town_close(world);
}

START_TEST(cars_wait_at_a_barrier_only_if_there_is_no_other_way) {
    static const char zone[] =
        "[cars]\ninflow = 0.1\n[zone]\narea = 20,0,24,0\nclosed = on\n[map]\n";
    World *world = town_open(formatted("%s" ROAD, zone), "");
    town_run(world, 300);
    ASSERT_AT(world, 0, 19, 0);
    ck_assert_int_eq(world->traffic.gridlock, NEVER);
    town_apply(world, "set zone.closed off");
    town_run(world, 200);
    ck_assert_double_gt(town_figure(world, NULL, "trips"), 40);
    town_close(world);
    ck_assert_double_gt(
        town_figure_after(town_run, formatted("%s" ROAD ROAD, zone), "", 1000, "trips"), 190);
    /* Those for the closed arm come in by another. */
    static const char arm[] =
        "[cars]\ninflow = 0.05\n[zone]\narea = 6,0,7,2\nclosed = on\n" CROSSING("+");
    ck_assert_double_gt(town_figure_after(town_run, arm, "", 1000, "trips"), 190);
}

START_TEST(cars_leave_a_bus_lane_and_buses_take_it) {
    World *world = town_open("[world]\nwrap = x\n[cars]\ncount = 12\n[buses]\ncount = "
                             "2\n[zone]\narea = 0,1,39,1\n[map]\n" ROAD ROAD,
                             "");
    const Area lane = {{0, 1}, {39, 1}};
    ck_assert_int_gt(count_in(world, SECTION_CARS, lane), 0);
    town_apply(world, "set zone.buses_only on");
    town_run(world, 200);
    ck_assert_int_eq(count_in(world, SECTION_CARS, lane), 0);
    ck_assert_int_eq(count_in(world, SECTION_BUSES, lane), 2);
    town_close(world);
}

START_TEST(a_line_goes_round_a_closure_and_skips_a_stop_in_it) {
    World *world =
        town_open("[buses]\ncount = 1\nstops = all\n[zone]\narea = 9,14,10,15\n[events]\n"
                  "0 paint 1,6 B\n0 paint 20,16 B\n0 paint 10,16 B\n" CITY,
                  "");
    town_apply(world, "set zone.closed on");
    town_run(world, 1500);
    const Line *line = &world->traffic.fleets[1].line;
    ck_assert_int_eq(line->count, 3);
    for (int i = 0; i < line->count; i++) {
        bool closed = grid_point(&world->scenario.grid, line->stops[i].cell).x == 10;
        ck_assert(closed ? line->stops[i].last_departure < 100
                         : line->stops[i].last_departure > 1000);
    }
    town_close(world);
}

START_TEST(turn_left_is_the_share_of_turns_across_the_traffic) {
    static const char text[] =
        "[cars]\narea = 0,6,0,6\ninflow = 0.25\nturn = 0.8\n[detector left]\nat = 7,1\n"
        "[detector right]\nat = 6,10\n" CROSSING("+");
    for (int quarters = 0; quarters <= 4; quarters++) {
        World *world = town_open(text, formatted("cars.turn_left=%g", quarters / 4.0));
        town_hurry(world, 8000);
        double left = town_figure(world, NULL, "detector_left_count");
        double turns = left + town_figure(world, NULL, "detector_right_count");
        ck_assert_double_eq_tol(turns / town_figure(world, NULL, "trips"), 0.8, 0.03);
        ck_assert_double_eq_tol(left / turns, quarters / 4.0, 0.04);
        town_close(world);
    }
}

START_TEST(under_every_control_the_arrow_lets_only_turns_across_go) {
    static const char *const controls[] = {
        "control = fixed", "control = wave", "control = adaptive", "control = pressure",
        "script = s\n[script s]\nif green_for >= 10\nswitch\nelse\nwait\nend"};
    for (size_t i = 0; i < COUNT_OF(controls); i++) {
        World *world = town_open(formatted("[cars]\ninflow = 0.2\nturn = 0.7\nturn_left = "
                                           "1\n[lights]\ngreen_left = 6\n%s\n" CROSSING("*"),
                                           controls[i]),
                                 "");
        int turned = 0;
        for (int frame = 0; frame < 600; frame++) {
            bool arrow = world->traffic.signals[0].stage == STAGE_ARROW;
            const Area box = {{6, 5}, {7, 6}};
            int before = count_in(world, SECTION_CARS, box);
            town_run(world, 1);
            turned += arrow && count_in(world, SECTION_CARS, box) > before;
        }
        ck_assert_msg(turned >= 5, "%d turned under %s", turned, controls[i]);
        town_close(world);
    }
}

static unsigned signs_at(const World *world, Point at) {
    for (SignInfo signs = {0}; query_next_signs(world, &signs);) {
        if (signs.cell == grid_cell(&world->scenario.grid, at)) {
            return signs.kinds;
        }
    }
    return 0;
}

START_TEST(signs_stand_where_the_rules_change) {
    World *world = town_open(
        "[zone a]\narea = 0,5,13,6\npriority = on\n[zone b]\narea = 9,5,11,6\nspeed_limit = 30\n"
        "[zone c]\narea = 6,9,6,9\nclosed = on\n" CROSSING("+"),
        "");
    ck_assert_uint_eq(signs_at(world, (Point){5, 6}), 1U << SIGN_PRIORITY);
    ck_assert_uint_eq(signs_at(world, (Point){7, 7}), 1U << SIGN_GIVE_WAY);
    ck_assert_uint_eq(signs_at(world, (Point){9, 6}), 1U << SIGN_LIMIT);
    ck_assert_uint_eq(signs_at(world, (Point){10, 6}), 0);
    ck_assert_uint_eq(signs_at(world, (Point){12, 6}), 1U << SIGN_LIMIT_ENDS);
    ck_assert_uint_eq(signs_at(world, (Point){6, 7}), 1U << SIGN_NO_ENTRY);
    ck_assert_uint_eq(signs_at(world, (Point){6, 9}), 1U << SIGN_BARRIER);
    ck_assert_double_eq_tol(
        query_street(world, grid_cell(&world->scenario.grid, (Point){10, 5})).limit, 30, 0.01);
    town_close(world);
}

START_TEST(real_times_stand_for_frames) {
    static const char text[] =
        "[lights]\ngreen = 1,5 min\n[events]\n7:30:10 set lights.amber 4s\n1h set lights.amber 1\n"
        "[world]\nstart = 07:30  # after the rest\n" CITY;
    World *world = town_open(text, "world.frame_seconds=0.5 lights.all_red=2s");
    const Section *lights = scenario_find_section(&world->scenario, SECTION_LIGHTS, NULL);
    ck_assert_int_eq(lights->green, 180);
    ck_assert_int_eq(lights->all_red, 4);
    ck_assert_int_eq(world->scenario.events.items[0].frame, 20);
    ck_assert_int_eq(world->scenario.events.items[1].frame, 7200);
    town_run(world, 21);
    ck_assert_int_eq(lights->amber, 8);
    town_close(world);
    ck_assert_ptr_nonnull(strstr(town_refusal(text, "world.start=8:00"),
                                 "test.town:4: this time is before the start at 8:00"));
    ck_assert_ptr_nonnull(strstr(town_refusal(text, "world.start=7.30"), "not a time of day"));
    ck_assert_ptr_nonnull(strstr(town_refusal(text, "lights.green=0:30"), "a length of time"));
    ck_assert_ptr_nonnull(
        strstr(town_refusal("[events]\n7:30 set lights.amber 1\n" CITY, ""), "start = 7:00"));
}

START_TEST(a_command_makes_a_zone_moves_it_and_lifts_it) {
    static const char text[] = "[cars]\ncount = 5\n" RING;
    World *world = town_open(text, "");
    town_apply(world, "zone slow 10,0 30,0 speed_limit 12,5");
    town_run(world, 30);
    town_apply(world, "zone slow 40,0 20,0 closed on");
    ck_assert_double_eq(query_street(world, 10).limit, 0);
    ck_assert_double_eq_tol(query_street(world, 40).limit, 12.5, 0.01);
    ck_assert(query_street(world, 40).closed);
    World *copy = town_open(text, "");
    town_check_copy(world, copy);
    town_close(copy);
    town_apply(world, "unzone slow");
    town_run(world, 30);
    ck_assert(query_street(world, 40).limit == 0 && !query_street(world, 40).closed);
    town_close(world);
    ASSERT_CONTAINS(town_refusal("[events]\n1 zone a 1,0 2,0 closd on\n" RING, ""), "closed");
    ASSERT_CONTAINS(town_refusal("[events]\n1 unzone a\n" RING, ""), "there is no [zone a]");
}

/* The walker gets to the curb in frame 1, and the street alongside gets green in frame 20. */
START_TEST(the_wait_at_a_zebra_is_counted_per_crossing) {
    World *world = town_open("[people]\nat = 0,1\nbehavior = walk\n[people idle]\nat = "
                             "4,0\nbehavior = stand\n[lights]\ngreen = 17\n"
                             "[map]\n..v^..\n..==..\n<<**<<\n>>**>>\n..v^..\n..v^..\n",
                             "");
    town_run(world, 22);
    ck_assert_double_eq(town_figure(world, NULL, "zebra_crossings"), 1);
    ck_assert_double_eq(town_figure(world, NULL, "zebra_wait"), 19);
    town_close(world);
}

typedef struct Morning {
    double through, zebra_wait, cars_at_gate, km_per_hour;
} Morning;

/* The means of three seeds. */
static Morning school_morning(const char *change) {
    Morning mean = {0};
    for (int seed = 1; seed <= 3; seed++) {
        World *world = town_open("school-run", formatted("world.seed=%d %s", seed, change));
        town_run(world, 100);
        town_hurry(world, 1400);
        ck_assert_double_eq(town_figure(world, NULL, "trips_no_route"), 0);
        ck_assert_double_gt(town_figure(world, NULL, "zebra_crossings"), 70);
        mean.through += town_figure(world, NULL, "trips_eastward_seconds") / 3;
        mean.zebra_wait += town_figure(world, NULL, "zebra_wait") / 3;
        mean.cars_at_gate += town_figure(world, NULL, "detector_gate_count") / 3;
        mean.km_per_hour += 27 * town_figure(world, NULL, "detector_gate_speed") / 3;
        town_close(world);
    }
    return mean;
}

START_TEST(each_measure_at_the_school_changes_something_else) {
    Morning usual = school_morning("");
    Morning slow = school_morning("zone.school.speed_limit=30");
    ck_assert(usual.km_per_hour > 45 && slow.km_per_hour < 30.5 &&
              slow.through > usual.through + 5);
    Morning closed = school_morning("zone.school.closed=on");
    ck_assert(closed.cars_at_gate == 0 && closed.zebra_wait < usual.zebra_wait / 2);
    Morning bay = school_morning("zone.bay.closed=off");
    ck_assert(bay.through < usual.through - 10 && bay.zebra_wait < usual.zebra_wait / 2);
}

TEST_SUITE("zones", each_measure_at_the_school_changes_something_else,
           a_command_makes_a_zone_moves_it_and_lifts_it,
           the_wait_at_a_zebra_is_counted_per_crossing,
           a_lone_vehicle_keeps_any_limit_and_never_stands,
           a_limit_near_the_top_speed_is_kept_from_below, a_green_wave_goes_by_the_limit,
           the_lowest_limit_holds_and_detectors_and_scripts_see_it,
           a_queue_flows_the_less_the_lower_the_limit,
           a_priority_road_goes_first_and_the_side_road_still_gets_out,
           a_closure_empties_and_fills_again_by_the_clock,
           cars_wait_at_a_barrier_only_if_there_is_no_other_way,
           cars_leave_a_bus_lane_and_buses_take_it,
           a_line_goes_round_a_closure_and_skips_a_stop_in_it,
           turn_left_is_the_share_of_turns_across_the_traffic,
           under_every_control_the_arrow_lets_only_turns_across_go,
           signs_stand_where_the_rules_change, real_times_stand_for_frames)
