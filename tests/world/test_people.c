/* wander, walk and stand, and the rules that hold for everyone on foot. */
#include "support/town.h"
#include "world/people/behavior.h"

#define FIELD "[generate]\nkind = field\nwidth = 41\nheight = 41\n"

static int wrapped(int difference) {
    return (difference + 41 + 20) % 41 - 20;
}

START_TEST(wanderers_keep_each_of_four_directions_for_five_steps) {
    World *world = town_open(FIELD "[people]\nat = 0,0", "");
    int drawn[3][3] = {{0}};
    for (int draw = 0; draw < 800; draw++) {
        Point start = town_position(world, 0);
        town_hurry(world, 1);
        Point step = {wrapped(town_position(world, 0).x - start.x),
                      wrapped(town_position(world, 0).y - start.y)};
        ck_assert_int_eq(abs(step.x) + abs(step.y), 1);
        town_hurry(world, 4);
        ASSERT_AT(world, 0, (start.x + 5 * step.x + 41) % 41, (start.y + 5 * step.y + 41) % 41);
        drawn[step.x + 1][step.y + 1]++;
    }
    for (Direction direction = EAST; direction <= NORTH; direction++) {
        Point step = direction_steps[direction];
        ck_assert_int_lt(abs(drawn[step.x + 1][step.y + 1] - 200), 50);
    }
    town_close(world);
}

/* With two cells, only the first of five steps can succeed. */
START_TEST(a_blocked_step_counts) {
    World *world = town_open("[people]\nat = 0,0\n[map]\n..", "");
    int moves = 0;
    for (int frame = 0; frame < 500; frame++) {
        int before = town_position(world, 0).x;
        town_run(world, 1);
        bool moved = town_position(world, 0).x != before;
        ck_assert(!moved || frame % 5 == 0);
        moves += moved;
    }
    ck_assert_int_gt(moves, 10);
    town_close(world);
}

START_TEST(a_lone_walker_keeps_its_speed_across_the_wrap) {
    World *world = town_open(FIELD "[people]\nat = 3,3\nbehavior = walk\ndirection = north",
                             "people.speed=0.25");
    town_run(world, 40);
    ASSERT_AT(world, 0, 3, 34);
    ck_assert_double_eq(town_figure(world, NULL, "person_speed"), 0.25);
    ck_assert_double_eq_tol(town_figure(world, NULL, "person_meters_per_second"), 1 / 3.0, 1e-9);
    town_close(world);
}

START_TEST(a_walker_vanishes_as_it_steps_on_an_exit) {
    World *world = town_open("[people]\nat = 0,0\nbehavior = walk\n[map]\n....X.", "");
    town_run(world, 3);
    ASSERT_AT(world, 0, 3, 0);
    town_run(world, 1);
    ck_assert_ptr_null(town_person(world, 0));
    ck_assert_double_eq(town_figure(world, NULL, "last_exit"), 4);
    town_close(world);
}

START_TEST(people_only_step_on_cells_that_were_free) {
    World *world =
        town_open("[people]\ncount = 3\narea = 0,0,2,0\nbehavior = walk\n[map]\n.....", "");
    town_run(world, 1);
    ASSERT_AT(world, 1, 1, 0);
    ASSERT_AT(world, 2, 3, 0);
    town_run(world, 9);
    ASSERT_AT(world, 0, 2, 0);
    town_close(world);
}

START_TEST(rivals_have_equal_chances_whatever_the_file_order) {
    int wins[3] = {0};
    for (int seed = 0; seed < 600; seed++) {
        World *world =
            town_open("[people a]\nat = 0,0\n[people b]\nat = 2,0\n[people c]\nat = 1,1\n"
                      "[map]\n.X.\n#.#",
                      formatted("people.behavior=exit people.crowding=off world.seed=%d", seed));
        town_run(world, 1);
        for (int id = 0; id < 3; id++) {
            wins[id] += !town_person(world, id);
        }
        town_close(world);
    }
    ck_assert_int_eq(wins[0] + wins[1] + wins[2], 600);
    ck_assert_int_gt(MIN(wins[0], MIN(wins[1], wins[2])), 160);
}

START_TEST(removing_one_person_does_not_skip_the_next) {
    World *world = town_open("[people]\ncount = 4\narea = 0,0,0,3\nbehavior = walk\n"
                             "[map]\n.X.\n...\n.X.\n...",
                             "");
    town_run(world, 1);
    ck_assert_double_eq(town_figure(world, NULL, "exited"), 2);
    ASSERT_AT(world, 1, 1, 1);
    ASSERT_AT(world, 3, 1, 3);
    town_close(world);
}

#define IN_THE_WAY                                                                                 \
    "[people w]\nat = 0,%d\nbehavior = walk\n[people s]\nat = 3,%d\nbehavior = stand\n"

START_TEST(a_walker_steps_round_either_side_of_someone_standing) {
    int above = 0;
    for (int seed = 0; seed < 100; seed++) {
        World *world = town_open(formatted(IN_THE_WAY "[map]\n......\n......\n......", 1, 1),
                                 formatted("world.seed=%d", seed));
        town_run(world, 8);
        ck_assert_int_eq(town_position(world, 0).x, 5);
        ASSERT_AT(world, 1, 3, 1);
        above += town_position(world, 0).y == 0;
        town_close(world);
    }
    ck_assert_int_lt(abs(above - 50), 20);
}

START_TEST(in_one_row_walkers_wait) {
    const char *const others[] = {
        "", "world.wrap=both people.s.behavior=walk people.s.direction=west people.s.speed=0"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        World *world = town_open(formatted(IN_THE_WAY "[map]\n......", 0, 0), others[i]);
        town_run(world, 1);
        for (int frame = 0; frame < 30; frame++) {
            town_run(world, 1);
            ASSERT_AT(world, 0, 2, 0);
        }
        town_close(world);
    }
}

START_TEST(someone_stuck_on_a_zebra_lets_the_traffic_by) {
    World *world = town_open(
        "[people w]\nat = 5,0\nbehavior = walk\ndirection = south\n"
        "[people s]\nat = 5,2\nbehavior = stand\n[cars]\nat = 0,1\nmax_speed = 1\ndawdle = 0\n"
        "[map]\n........\n>>>>>=>>\n#####.##",
        "");
    town_run(world, 40);
    ck_assert_ptr_null(town_vehicle(world, 2));
    town_close(world);
}

START_TEST(crowds_that_meet_head_on_form_lanes) {
    static const char *const settings[] = {"people.crowding=on", "people.crowding=off",
                                           "world.wrap=both", "generate.height=2 people.count=10",
                                           "people.east.area=0,0,14,7 people.west.area=25,0,39,7"};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        World *world =
            town_open("[world]\nwrap = x\n[generate]\nkind = field\nwidth = 40\nheight = 8\n"
                      "[people east]\nbehavior = walk\ncount = 45\n"
                      "[people west]\nbehavior = walk\ncount = 45\ndirection = west",
                      settings[i]);
        town_run(world, 400);
        Totals start = world->totals;
        town_run(world, 100);
        ck_assert_double_gt(town_figure(world, &start, "person_speed"), 0.4);
        unsigned rows[2] = {0};
        int each = (int)crowd_count(&world->crowd) / 2;
        for (int id = 0; id < 2 * each; id++) {
            rows[id / each] |= 1U << town_position(world, id).y;
        }
        unsigned shared = rows[0] & rows[1];
        ck_assert_msg((shared & (shared - 1)) == 0, "%s: rows %x are shared", settings[i], shared);
        town_close(world);
    }
}

START_TEST(speeds_and_delays_spread_within_their_limits) {
    static const char *const settings[] = {"people.speed=0.6 people.speed_spread=0.2",
                                           "people.delay=20 people.delay_spread=40"};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        World *world = town_open("[generate]\nkind = field\nwidth = 101\nheight = 60\n[people]\n"
                                 "behavior = walk\ncount = 60\narea = 0,0,0,59",
                                 settings[i]);
        town_hurry(world, 100);
        int least = 100;
        int most = 0;
        for (int id = 0; id < 60; id++) {
            least = MIN(least, town_position(world, id).x);
            most = MAX(most, town_position(world, id).x);
        }
        ck_assert_msg(least >= 40 && least < 45 && most > 75 && most <= 80, "%d to %d", least,
                      most);
        town_close(world);
    }
}

START_TEST(a_decoded_world_goes_on_alike) {
    static const char *const names[] = {"school", "bottleneck", "counterflow", "parade", "plaza"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        World *world = town_open(names[i], "");
        World *copy = town_open(names[i], "");
        town_run(world, 63);
        town_check_copy(world, copy);
        town_close(world);
        town_close(copy);
    }
}

/* The second world takes its flags for marked already, so it finds no plain one and no shortcut. */
START_TEST(the_shortcuts_on_plain_ground_change_nothing) {
    static const struct {
        const char *scenario, *settings;
        int frames;
    } cases[] = {{"town", "", 200},
                 {"plaza", "people.speed=1", 200},
                 {"school", "", 100},
                 {"counterflow", "world.wrap=both people.crowding=on", 100},
                 {"school", "people.behavior=wander people.speed_spread=0", 100},
                 {FIELD "[people]\ndensity = 0.4", "", 100},
                 {FIELD "[people]\ndensity = 0.4", "world.wrap=none people.speed=0.7", 100},
                 {FIELD "[people]\ncount = 900", "generate.width=800 generate.height=700", 10}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        World *quick = town_open(cases[i].scenario, cases[i].settings);
        World *slow = town_open(cases[i].scenario, cases[i].settings);
        slow->crowd.flags.map_fingerprint = slow->scenario.map_fingerprint;
        town_hurry(quick, cases[i].frames);
        town_hurry(slow, cases[i].frames);
        ck_assert_uint_eq(town_hash(quick), town_hash(slow));
        town_close(quick);
        town_close(slow);
    }
}

START_TEST(ground_that_is_painted_over_is_plain_no_more) {
    World *world = town_open(FIELD "[people]\nat = 3,3\nbehavior = walk", "");
    town_run(world, 1);
    town_apply(world, "paint 6,3 X");
    town_run(world, 2);
    ck_assert_ptr_null(town_person(world, 0));
    town_close(world);
}

START_TEST(a_walker_comes_back_to_an_area_of_one_row) {
    World *world = town_open("[people]\ncount = 1\narea = 0,1,0,1\nbehavior = "
                             "walk\n[map]\n..........\n...#......\n..........\n",
                             "");
    town_run(world, 14);
    ASSERT_AT(world, 0, 9, 1);
    town_close(world);
}

#define WALKER "[people w]\nat = 1,3\nbehavior = walk\n"

START_TEST(a_walker_backs_out_of_a_corner) {
    static const char *const corners[] = {
        WALKER "[map]\n.........\n..####...\n.....#...\n.....#...\n.....#...\n..####...",
        WALKER "[people a]\nat = 5,3\nbehavior = stand\n"
               "[map]\n.........\n.........\n...###...\n......#..\n#########"};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        World *world = town_open(corners[i], "");
        town_run(world, 5);
        ASSERT_AT(world, 0, 4, 3);
        town_run(world, 40);
        ck_assert_int_eq(town_position(world, 0).x, 8);
        town_close(world);
    }
}

START_TEST(a_detour_is_part_of_the_state) {
    const char *corner = WALKER "[map]\n......\n.####.\n....#.\n....#.\n.####.";
    World *world = town_open(corner, "");
    World *copy = town_open(corner, "");
    Buffer rows = {0};
    Error error;
    town_run(world, 18);
    ck_assert_int_eq(town_person(world, 0)->memory[CURRENT_LEG], LEG_DETOUR);
    world_encode(world, &(Encoder){.text = &rows});
    ASSERT_OK(world_decode(copy, &(Decoder){.cursor = buffer_text(&rows)}, &error));
    town_run(copy, 12);
    ASSERT_AT(copy, 0, 5, 0);
    buffer_free(&rows);
    town_close(world);
    town_close(copy);
}

START_TEST(a_walker_with_no_way_on_waits) {
    World *world = town_open(WALKER "[map]\n...#..\n...#..\n...##.\n....#.\n...##.\n...#..", "");
    town_run(world, 2);
    for (int frame = 0; frame < 40; frame++) {
        town_run(world, 1);
        ASSERT_AT(world, 0, 3, 3);
    }
    town_close(world);
}

START_TEST(walkers_who_queue_in_a_dead_end_let_the_first_one_out) {
    World *world = town_open("[people]\nbehavior = walk\ncount = 3\narea = 2,1,4,1\n[map]\n"
                             ".######X\n.....##X\n.######X\n.......X",
                             "");
    town_run(world, 2000);
    ck_assert_double_eq(town_figure(world, NULL, "exited"), 3);
    town_close(world);
}

static World *copy_through_rows(const World *world, const char *scenario) {
    World *copy = town_open(scenario, "");
    town_restore(copy, world);
    ck_assert_uint_eq(town_hash(copy), town_hash(world));
    return copy;
}

START_TEST(any_memory_is_saved_and_every_behavior_copes_with_it) {
    const char *room = "[people]\ncount = 1\n[map]\n.....\n.....";
    const int32_t values[] = {INT32_MIN, -1, 0, LEG_DETOUR, 256, INT32_MAX - 1};
    const size_t count = COUNT_OF(values);
    for (size_t i = 0; i < count * count * count * BEHAVIOR_IDS; i++) {
        World *world = town_open(room, "");
        int32_t *memory = world->crowd.groups[1].people.items[0].memory;
        memory[0] = values[i % count];
        memory[1] = values[i / count % count];
        memory[2] = values[i / count / count % count];
        World *copy = copy_through_rows(world, room);
        ck_assert_mem_eq(town_person(copy, 0)->memory, memory, MEMORY_SLOTS * sizeof *memory);
        const Behavior *behavior = behaviors[i / count / count / count];
        town_apply(copy, formatted("set people.behavior %s", behavior->name));
        town_run(copy, 3);
        town_close(copy);
        town_close(world);
    }
}
END_TEST

START_TEST(every_total_is_saved) {
    World *world = town_open("plaza", "");
    for (int i = 0; i < TOTAL_IDS; i++) {
        world->totals.of[i] = i + 1;
    }
    World *copy = copy_through_rows(world, "plaza");
    ck_assert_mem_eq(&copy->totals, &world->totals, sizeof(Totals));
    town_close(copy);
    town_close(world);
}
END_TEST

START_TEST(a_slow_diagonal_step_onto_stairs_can_be_saved) {
    const char *stairs = "[people]\nbehavior = exit\nat = 0,0\nspeed = 0.51\n"
                         "[map]\n..###\n..S##\n#SSS#\n##SSS\n###SX";
    World *world = town_open(stairs, "");
    bool owed_more_than_a_step = false;
    while (town_person(world, 0)) {
        owed_more_than_a_step |= town_person(world, 0)->remaining_step > DISTANCE_DIAGONAL;
        town_close(copy_through_rows(world, stairs));
        town_run(world, 1);
    }
    ck_assert(owed_more_than_a_step);
    town_close(world);
}
END_TEST

TEST_SUITE("people", wanderers_keep_each_of_four_directions_for_five_steps, a_blocked_step_counts,
           a_lone_walker_keeps_its_speed_across_the_wrap, a_walker_vanishes_as_it_steps_on_an_exit,
           people_only_step_on_cells_that_were_free,
           rivals_have_equal_chances_whatever_the_file_order,
           removing_one_person_does_not_skip_the_next,
           a_walker_steps_round_either_side_of_someone_standing, in_one_row_walkers_wait,
           someone_stuck_on_a_zebra_lets_the_traffic_by, crowds_that_meet_head_on_form_lanes,
           speeds_and_delays_spread_within_their_limits, a_decoded_world_goes_on_alike,
           the_shortcuts_on_plain_ground_change_nothing,
           ground_that_is_painted_over_is_plain_no_more, a_walker_comes_back_to_an_area_of_one_row,
           a_walker_backs_out_of_a_corner, a_walker_with_no_way_on_waits,
           a_detour_is_part_of_the_state, walkers_who_queue_in_a_dead_end_let_the_first_one_out,
           any_memory_is_saved_and_every_behavior_copes_with_it, every_total_is_saved,
           a_slow_diagonal_step_onto_stairs_can_be_saved)
