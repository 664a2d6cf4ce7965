#include "support/laws.h"
#include "support/town.h"
#include "world/query/query.h"
#include "world/traffic/lights/lights.h"
#include "world/traffic/lights/policy.h"

static const char two_crossings[] =
    "[map]\n..v.....v..\n..v.....v..\n>>*>>>>>*>>\n..v.....v..\n..v.....v..\n";

/* The light on one cell, frame by frame: g, a, r, or R for red with amber. */
static const char *watch_light(World *world, Point at, int frames) {
    char *seen = kept(calloc((size_t)frames + 1, 1));
    for (int i = 0; i < frames; i++) {
        for (LightInfo light = {0}; query_next_light(world, &light);) {
            if (light.cell == grid_cell(&world->scenario.grid, at)) {
                seen[i] = "garR"[light.color];
            }
        }
        town_run(world, 1);
    }
    town_close(world);
    return seen;
}

static const char *light(const char *sections, const char *settings, Point at, int frames) {
    return watch_light(town_open(formatted("%s%s", sections, two_crossings), settings), at, frames);
}

START_TEST(a_fixed_plan_runs_through_green_amber_and_all_red) {
    const char *plan = "[lights]\ngreen_ns = 3\ngreen_ew = 4\namber = 2\nall_red = 1\n";
    ck_assert_str_eq(light(plan, "", (Point){2, 1}, 16), "gggaarrrrrrrrggg");
    ck_assert_str_eq(light(plan, "", (Point){1, 2}, 16), "rrrrrrggggaarrrr");
    ck_assert_str_eq(light(plan, "lights.offset=2", (Point){2, 1}, 16), "rrgggaarrrrrrrrg");
    ck_assert_str_eq(light(plan, "lights.red_amber=1", (Point){1, 2}, 16), "rrrrrrRggggaarrr");
    ck_assert_str_eq(
        light(plan, "lights.green=1 lights.amber=0 lights.all_red=0", (Point){1, 2}, 4), "rgrg");
}

START_TEST(one_junction_can_differ_and_inherits_the_rest) {
    const char *plans =
        "[lights east]\nat = 8,2\ngreen_ns = 1\n[lights]\ngreen = 3\namber = 1\nall_red = 0\n";
    ck_assert_str_eq(light(plans, "", (Point){2, 1}, 10), "gggarrrrgg");
    ck_assert_str_eq(light(plans, "", (Point){8, 1}, 10), "garrrrgarr");
}

START_TEST(a_changed_offset_is_caught_up_with_and_amber_is_never_skipped) {
    const char *plan = "[lights]\ngreen = 6\namber = 1\nall_red = 1\n";
    const char *changed =
        light(formatted("%s[events]\n2 set lights.offset 5\n", plan), "", (Point){2, 1}, 80);
    ck_assert(!strstr(changed, "gr"));
    ck_assert_str_eq(changed + 32, light(plan, "lights.offset=5", (Point){2, 1}, 80) + 32);
}

START_TEST(a_wave_carries_its_direction_through) {
    double stopped[2];
    for (int i = 0; i < 2; i++) {
        World *world = town_open(
            "greenwave", formatted("cars.inflow=0 cars.eastbound.inflow=0.1 lights.direction=%s",
                                   i ? "west" : "east"));
        town_run(world, 2000);
        stopped[i] = town_figure(world, NULL, "stopped_share");
        town_close(world);
    }
    ck_assert_double_lt(stopped[0], 0.6 * stopped[1]);
}

START_TEST(no_policy_starves_a_side_road) {
    for (int control = 0; light_policy_name(control); control++) {
        World *world = town_open("[cars main]\narea = 0,2,0,2\ninflow = 1\nturn = 0\n[cars "
                                 "side]\narea = 14,0,14,0\ninflow = 0.01\n[map]\n"
                                 "..............v.....\n..............v.....\n>>>>>>>>>>>>>>*>>>>>"
                                 "\n..............v.....\n",
                                 formatted("lights.control=%s", light_policy_name(control)));
        town_run(world, 3000);
        /* A green of at most 60 frames, and what lies between two greens. */
        ck_assert_double_le(town_figure(world, NULL, "longest_wait"), 75);
        town_close(world);
    }
}

/* town_run does the checking. */
START_TEST(every_policy_keeps_the_times_that_it_is_given) {
    for (int control = 0; light_policy_name(control); control++) {
        World *world = town_open(
            "[cars]\ndensity = 0.1\n[lights]\nmin_green = 7\nmax_green = 11\ngreen_ew = 9\n"
            "amber = 3\nall_red = 2\nred_amber = 1\noffset = -4\n"
            "[generate]\nkind = grid\ncolumns = 3\nrows = 3\n",
            formatted("lights.control=%s", light_policy_name(control)));
        town_run(world, 500);
        ck_assert_double_gt(town_figure(world, NULL, "flow"), 0);
        town_close(world);
    }
}

START_TEST(the_laws_notice_a_light_that_skips_its_amber) {
    World *world = town_open(two_crossings, "");
    world->traffic.signals[0].plan.amber = 0;
    Error error = {0};
    bool lawful = true;
    while (lawful && world->now.frame < 40) {
        lawful = laws_step(world, &error);
    }
    ck_assert(!lawful);
    ck_assert_int_eq(world->now.frame, 15);
    town_close(world);
}

static double grid_stopped_share(const char *settings) {
    World *world = town_open(
        "[cars]\ndensity = 0.05\n[generate]\nkind = grid\ncolumns = 10\nrows = 10\n", settings);
    town_hurry(world, 200);
    Totals start = world->totals;
    town_hurry(world, 600);
    double share = town_figure(world, &start, "stopped_share");
    town_close(world);
    return share;
}

START_TEST(adaptive_lights_beat_the_best_fixed_plan) {
    double best = 1;
    for (int green = 2; green <= 32; green += 1 + green / 3) {
        double share = grid_stopped_share(formatted("lights.green=%d", green));
        best = MIN(best, share);
    }
    ck_assert_double_lt(grid_stopped_share("lights.control=adaptive"), 0.65 * best);
    ck_assert_double_lt(grid_stopped_share("lights.control=pressure"), best);
}

START_TEST(people_wait_for_their_green_and_vehicles_for_people) {
    World *world = town_open(
        "[people]\nat = 3,0\nbehavior = walk\ndirection = south\nspeed = 0.1\n"
        "[cars]\nat = 0,1\nmax_speed = 1\ndawdle = 0\n[lights]\ngreen = 5\namber = 0\nall_red = "
        "0\noffset = 5\n"
        "[events]\n0 set cars.max_speed 0\n6 set cars.max_speed 1\n[map]\n###.##\n>>>=*>\n###.##\n",
        "");
    town_run(world, 5);
    ASSERT_AT(world, 0, 3, 0);
    town_run(world, 9);
    ASSERT_AT(world, 0, 3, 1);
    ASSERT_AT(world, 1, 2, 1);
    town_run(world, 16);
    ASSERT_AT(world, 0, 3, 2);
    ck_assert(!town_vehicle(world, 1));
    town_close(world);
}

START_TEST(junctions_that_no_section_covers_have_the_default_plan) {
    World *world = town_open("[world]\nwrap = both\n[lights]\nat = 2,1\ngreen = 5\n[map]\n"
                             "..v^...v^.\n<<**<<<**<\n>>**>>>**>\n..v^...v^.\n",
                             "");
    town_run(world, 50);
    ck_assert_int_eq(plan_cycle(&world->traffic.signals[0].plan), 5 + 2 + 1 + 5 + 2 + 1);
    ck_assert_int_eq(plan_cycle(&world->traffic.signals[1].plan), 15 + 2 + 1 + 15 + 2 + 1);
    town_close(world);
}
END_TEST

START_TEST(an_endless_stream_of_people_lets_a_driver_through) {
    static const char *const crowds[] = {
        "[people a]\nat = 3,2\nbehavior = stand\n[people]\nat = 3,0\nbehavior = follow\nfollows = "
        "a\n",
        "[people a]\nat = 3,0\nbehavior = walk\ndirection = south\n[people b]\nat = 3,2\nbehavior "
        "= walk\ndirection = north\n",
        "[people a]\nat = 3,0\nbehavior = walk\ndirection = south\n[people b]\nat = 3,2\nbehavior "
        "= walk\ndirection = south\n"};
    for (size_t i = 0; i < COUNT_OF(crowds); i++) {
        World *world = town_open(
            formatted(
                "[world]\nwrap = both\n[cars]\nat = 0,1\n%s[map]\n###.####\n>>>=>>>>\n###.####\n",
                crowds[i]),
            "");
        town_run(world, 1000);
        ck_assert_double_lt(town_figure(world, NULL, "longest_wait"), 60);
        town_close(world);
    }
}

START_TEST(a_setting_without_a_label_reaches_every_junction) {
    const char *text =
        "[lights]\nat = 2,1\ngreen = 5\n[map]\n..v^...v^.\n<<**<<<**<\n>>**>>>**>\n..v^...v^.\n";
    World *given = town_open(text, "lights.green=2");
    World *changed = town_open(text, "");
    ck_assert_int_eq(changed->traffic.signals[1].plan.green[AXIS_EAST_WEST], 15);
    town_apply(changed, "set lights.green 2");
    for (int junction = 0; junction < 2; junction++) {
        ck_assert_int_eq(given->traffic.signals[junction].plan.green[AXIS_EAST_WEST], 2);
        ck_assert_int_eq(changed->traffic.signals[junction].plan.green[AXIS_EAST_WEST], 2);
    }
    town_close(given);
    town_close(changed);
}

START_TEST(a_slider_shows_the_value_that_holds) {
    World *world = town_open(
        "[lights all]\ngreen = 7\n[lights]\narea = 0,0,6,6\noffset = 3\n[generate]\nkind = grid\n",
        "");
    int cell = grid_cell(&world->scenario.grid, (Point){5, 5});
    ck_assert_int_eq(lights_deciding_section(&world->traffic, NONE, SETTING_GREEN)->green, 7);
    ck_assert_int_eq(lights_deciding_section(&world->traffic, cell, SETTING_OFFSET)->offset, 3);
    ck_assert_int_eq(lights_deciding_section(&world->traffic, cell + 12, SETTING_OFFSET)->offset,
                     0);
    town_close(world);
}

START_TEST(switching_by_hand_shows_no_amber_where_there_is_none) {
    World *world = town_open("[lights]\namber = 0\n[generate]\nkind = grid\n", "");
    town_apply(world, "switch 5,5");
    ck_assert_int_eq(world->traffic.signals[0].stage, STAGE_ALL_RED);
    town_close(world);
}

TEST_SUITE("lights", a_setting_without_a_label_reaches_every_junction,
           a_slider_shows_the_value_that_holds,
           switching_by_hand_shows_no_amber_where_there_is_none,
           a_fixed_plan_runs_through_green_amber_and_all_red,
           one_junction_can_differ_and_inherits_the_rest,
           junctions_that_no_section_covers_have_the_default_plan,
           a_changed_offset_is_caught_up_with_and_amber_is_never_skipped,
           a_wave_carries_its_direction_through, no_policy_starves_a_side_road,
           every_policy_keeps_the_times_that_it_is_given,
           the_laws_notice_a_light_that_skips_its_amber, adaptive_lights_beat_the_best_fixed_plan,
           people_wait_for_their_green_and_vehicles_for_people,
           an_endless_stream_of_people_lets_a_driver_through)
