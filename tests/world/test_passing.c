/* Streams of people that meet. */
#include "support/town.h"
#include "world/people/behavior.h"

#include <stdlib.h>

static double figure(const World *world, const char *name) {
    return town_figure(world, NULL, name);
}

/* The seconds until all are out, with the laws checked. */
static double seconds_to_empty(const char *scenario, const char *settings) {
    World *world = town_open(scenario, settings);
    while (crowd_count(&world->crowd) > 0 && world->now.frame < 1000) {
        town_run(world, 1);
    }
    double seconds = figure(world, "evacuation_seconds");
    town_close(world);
    return seconds;
}

#define TWO_ROOMS                                                                                  \
    "[map]\n"                                                                                      \
    "#..............#..............#\n#..............#..............#\n"                           \
    "#..............#..............#\n#..............#..............#\n"                           \
    "X.............................X\nX.............................X\n"                           \
    "#..............#..............#\n#..............#..............#\n"                           \
    "#..............#..............#\n#..............#..............#\n"

START_TEST(a_door_takes_less_than_twice_as_long_both_ways) {
    const char *rooms =
        "[people a]\nbehavior = exit\nexit = 1\ncount = 50\narea = 16,0,29,9\n"
        "[people b]\nbehavior = exit\nexit = 2\ncount = 50\narea = 1,0,14,9\n" TWO_ROOMS;
    double one_way = seconds_to_empty(rooms, "people.a.count=0 people.b.count=100");
    ck_assert_double_lt(seconds_to_empty(rooms, ""), 2 * one_way);
}

START_TEST(two_groups_pass_in_two_narrow_doors) {
    const char *rooms = "[people a]\nbehavior = exit\nexit = 1\ncount = 15\n"
                        "[people b]\nbehavior = exit\nexit = 2\ncount = 15\n[map]\n"
                        "#................#\n"
                        "#............#...#\n"
                        "####.##.##########\n"
                        "#............#...X\n"
                        "X................#\n";
    for (int seed = 1; seed <= 5; seed++) {
        ck_assert_double_lt(seconds_to_empty(rooms, formatted("world.seed=%d", seed)), 60);
    }
}

/* Each exit ends a passage that is one cell wide, and full of the other group. */
START_TEST(everyone_gets_out_of_a_dead_end_to_their_own_exit) {
    World *world = town_open("[people a]\nbehavior = exit\nexit = 2\ndensity = 1\narea = 1,0,6,0\n"
                             "[people b]\nbehavior = exit\nexit = 1\ndensity = 1\narea = 7,0,10,0\n"
                             "[map]\nX..........X",
                             "");
    town_run(world, 200);
    ck_assert_double_eq(figure(world, "exit_2"), 6);
    ck_assert_double_eq(figure(world, "exit_1"), 4);
    town_close(world);
}

static int longest_standing(const World *world) {
    int longest = 0;
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        for (size_t j = 0; j < world->traffic.fleets[i].vehicles.count; j++) {
            longest = MAX(longest, world->traffic.fleets[i].vehicles.standing[j]);
        }
    }
    return longest;
}

#define ZEBRA(north, south)                                                                        \
    "[cars]\ninflow = 0.1\n"                                                                       \
    "[people up]\ninflow = 0.05\n" north "\n[people down]\ninflow = 0.05\n" south "\n[map]\n"      \
    "XXXXXXXXXXXXXXXXXXXXX\n.....................\n.....................\n"                        \
    "<<<<<<<<<<=<<<<<<<<<<\n>>>>>>>>>>=>>>>>>>>>>\n"                                               \
    ".....................\n.....................\nXXXXXXXXXXXXXXXXXXXXX\n"

/* Returns how many have crossed in 4,000 frames. */
static double cross(const char *street, const char *settings, int longest_wait) {
    World *world = town_open(street, settings);
    while (world->now.frame < 4000) {
        (world->now.frame < 500 ? town_run : town_hurry)(world, 1);
        if (longest_standing(world) >= longest_wait) {
            ck_abort_msg("a driver stands in frame %ld", (long)world->now.frame);
        }
    }
    double crossed = figure(world, "exited");
    town_close(world);
    return crossed;
}

/* 400 are due, with a standard deviation of 20. */
START_TEST(a_zebra_serves_both_directions_and_the_drivers) {
    const char *leavers = ZEBRA("behavior = exit\nexit = 1\narea = 0,5,20,6",
                                "behavior = exit\nexit = 2\narea = 0,1,20,2");
    const char *walkers = ZEBRA("behavior = walk\ndirection = north\narea = 8,5,12,6",
                                "behavior = walk\ndirection = south\narea = 8,1,12,2");
    ck_assert_double_eq_tol(cross(leavers, "", 60), 400, 60);
    ck_assert_double_eq_tol(cross(walkers, "", 60), 400, 60);
    ck_assert_double_gt(cross(leavers, "people.inflow=1 people.limit=30", 200), 400);
}

enum { WIDTH = 26, HEIGHT = 17, EXITS = 3 };

/* A wall across the whole plan, with one or two doors of one or two cells. */
static void draw_wall(Grid *plan, RandomStream *random) {
    Direction along = draw_below(random, 2) ? EAST : SOUTH;
    int length = along == EAST ? WIDTH : HEIGHT;
    Point start = along == EAST ? (Point){0, draw_below(random, HEIGHT)}
                                : (Point){draw_below(random, WIDTH), 0};
    grid_fill(plan, (Area){start, point_moved(start, along, length - 1)}, MAP_WALL);
    for (int doors = 2 + draw_below(random, 2); doors > 0; doors--) {
        Point door = point_moved(start, along, draw_below(random, length - 1));
        grid_fill(plan, (Area){door, point_moved(door, along, draw_below(random, 2))},
                  (char)(draw_below(random, 5) ? MAP_GROUND
                                               : stairs_letter((Direction)draw_below(random, 4))));
    }
}

/* Rooms and pillars, in half of the plans a street with a zebra or two, and a group for each exit.
 * Some also have people who want any exit, wanderers, walkers and followers. */
static const char *random_plan(int seed) {
    RandomStream random = {(uint64_t)seed, 0};
    Grid plan;
    Error error;
    ASSERT_OK(grid_create(&plan, WIDTH, HEIGHT, MAP_GROUND, &error));
    for (int walls = 2 + draw_below(&random, 4); walls > 0; walls--) {
        draw_wall(&plan, &random);
    }
    for (int pillars = draw_below(&random, 50); pillars > 0; pillars--) {
        plan.cells[draw_below(&random, WIDTH * HEIGHT)] = MAP_WALL;
    }
    Buffer text = {0};
    buffer_print(&text, "[world]\nseed = %d\n", seed);
    if (seed % 2) {
        grid_fill(&plan, (Area){{0, 8}, {WIDTH - 1, 8}}, '<');
        grid_fill(&plan, (Area){{0, 9}, {WIDTH - 1, 9}}, '>');
        for (int zebras = 1 + draw_below(&random, 2); zebras > 0; zebras--) {
            int x = 2 + draw_below(&random, WIDTH - 5);
            grid_fill(&plan, (Area){{x, 8}, {x + draw_below(&random, 2), 9}}, MAP_ZEBRA);
        }
        buffer_print(&text, "[cars]\ninflow = 0.%d\n", 1 + draw_below(&random, 3));
    }
    for (int exit = 0; exit < EXITS; exit++) {
        Point at = {exit * 9 + draw_below(&random, 7), draw_below(&random, 7) + exit % 2 * 10};
        plan.cells[grid_cell(&plan, at)] = MAP_EXIT;
        buffer_print(&text, "[exit e%d]\nat = %d,%d\n", exit, at.x, at.y);
        buffer_print(&text, "[people p%d]\nbehavior = exit\nexit = e%d\ncount = %d\n", exit, exit,
                     5 + draw_below(&random, 35));
        buffer_print(&text, "speed_spread = 0.%d\n", draw_below(&random, 5));
    }
    buffer_print(&text, "[people any]\nbehavior = exit\ncount = %d\n", 10 * draw_below(&random, 2));
    buffer_print(&text, "[people idle]\nbehavior = wander\ncount = %d\n",
                 6 * draw_below(&random, 2));
    buffer_print(&text, "[people walkers]\nbehavior = walk\ncount = %d\n",
                 8 * draw_below(&random, 2));
    buffer_print(&text, "[people fans]\nbehavior = follow\nfollows = p0\ncount = %d\n",
                 8 * draw_below(&random, 2));
    grid_print(&plan, &text);
    grid_destroy(&plan);
    return kept(buffer_take(&text, &error));
}

/* Whether anyone who heads for an exit could reach one on the empty map. */
static bool someone_has_a_way(const World *world, const DistanceField *to_exits) {
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        const PersonArray *people = &world->crowd.groups[i].people;
        for (size_t j = 0; j < people->count; j++) {
            if (section_behavior(&world->scenario.sections.items[i]) == &exit_behavior &&
                to_exits->distances[people->items[j].cell] != DISTANCE_ENDLESS) {
                return true;
            }
        }
    }
    return false;
}

/* PLANS=1000 in the environment makes a longer hunt. */
START_TEST(on_random_plans_all_with_a_way_get_out_and_no_driver_waits_for_ever) {
    const char *wanted = getenv("PLANS");
    for (int seed = 0; seed < (wanted ? strtol(wanted, NULL, 10) : 16); seed++) {
        const char *text = random_plan(seed);
        World *world = town_open(text, "");
        DistanceField to_exits = {0};
        ck_assert(field_aim_at_exits(&to_exits, &world->scenario.grid) &&
                  field_spread(&to_exits, DISTANCE_ENDLESS));
        while (someone_has_a_way(world, &to_exits)) {
            town_run(world, 10);
            ck_assert_msg(world->now.frame < 3000, "someone is still inside\n%s", text);
            ck_assert_msg(longest_standing(world) < 300, "a driver stands in\n%s", text);
        }
        field_destroy(&to_exits);
        town_close(world);
    }
}

/* The ways are renewed every other frame, so half of the copies begin between two surveys. */
START_TEST(a_copy_from_any_frame_takes_the_same_course) {
    const char *text = random_plan(1);
    for (int frame = 0; frame < 60; frame += 7) {
        World *world = town_open(text, "");
        World *copy = town_open(text, "");
        town_hurry(world, frame);
        town_apply(world, "paint 12,3 #");
        town_check_copy(world, copy);
        town_close(world);
        town_close(copy);
    }
}

TEST_SUITE("passing", a_door_takes_less_than_twice_as_long_both_ways,
           two_groups_pass_in_two_narrow_doors, everyone_gets_out_of_a_dead_end_to_their_own_exit,
           a_zebra_serves_both_directions_and_the_drivers,
           on_random_plans_all_with_a_way_get_out_and_no_driver_waits_for_ever,
           a_copy_from_any_frame_takes_the_same_course)
