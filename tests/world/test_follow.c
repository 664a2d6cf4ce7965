#include "support/town.h"
#include "world/people/neighbors.h"

#define FIELD "[generate]\nkind = field\nwidth = 30\nheight = 20\n"
#define STANDS(label, at) "[people " label "]\nbehavior = stand\nat = " at "\n"
#define FOLLOWS(label, at, leader)                                                                 \
    "[people " label "]\nbehavior = follow\nat = " at "\nfollows = " leader "\n"

static int cells_apart(const World *world, int first, int second) {
    Point a = town_position(world, first);
    Point b = town_position(world, second);
    const Grid *grid = &world->scenario.grid;
    int across = abs(a.x - b.x);
    int down = abs(a.y - b.y);
    return MAX(MIN(across, grid->width - across), MIN(down, grid->height - down));
}

START_TEST(takes_the_short_way_round_the_torus_and_stays) {
    World *world = town_open(FIELD STANDS("a", "27,5") FOLLOWS("b", "2,5", "a"), "");
    town_run(world, 4);
    ASSERT_AT(world, 1, 28, 5);
    town_run(world, 10);
    ASSERT_AT(world, 1, 28, 5);
    town_close(world);
}

START_TEST(goes_round_a_u_shaped_wall) {
    World *world =
        town_open(STANDS("a", "6,2")
                      FOLLOWS("b", "3,2", "a") "[map]\n.......\n..###..\n....#..\n..###..\n#######",
                  "");
    town_run(world, 10);
    ASSERT_AT(world, 1, 6, 1);
    town_close(world);
}

START_TEST(picks_the_nearest_of_the_leaders) {
    World *world = town_open("[people a]\nbehavior = stand\ncount = 2\narea = 0,0,8,0\n" FOLLOWS(
                                 "b", "5,1", "a") "[map]\n.#######.\n.........",
                             "");
    town_run(world, 3);
    ASSERT_AT(world, 2, 8, 1);
    town_close(world);
}

START_TEST(a_chain_keeps_together) {
    World *world = town_open(FIELD "[people a]\nbehavior = walk\nspeed = 0.5\nat = 9,5\n" FOLLOWS(
                                 "b", "4,9", "a") FOLLOWS("c", "0,0", "b"),
                             "");
    town_run(world, 200);
    ck_assert_int_le(cells_apart(world, 0, 1), 2);
    ck_assert_int_le(cells_apart(world, 1, 2), 2);
    ck_assert_double_gt(town_figure(world, NULL, "person_speed"), 0.45);
    town_close(world);
}

START_TEST(a_cycle_gathers) {
    World *world = town_open(
        FIELD FOLLOWS("a", "2,2", "b") FOLLOWS("b", "14,3", "c") FOLLOWS("c", "8,10", "a"), "");
    town_run(world, 40);
    for (int id = 0; id < 3; id++) {
        ck_assert_int_le(cells_apart(world, id, (id + 1) % 3), 2);
    }
    town_close(world);
}

START_TEST(follows_a_vehicle_along_the_sidewalk) {
    World *world = town_open("[cars taxi]\nat = 7,0\nmax_speed = 0\n" FOLLOWS(
                                 "b", "0,1", "taxi") "[map]\n>>>>>>>>>>\n..........",
                             "");
    town_run(world, 10);
    ASSERT_AT(world, 1, 7, 1);
    town_apply(world, "set cars.dawdle 0");
    town_apply(world, "set cars.max_speed 1");
    town_run(world, 2);
    ASSERT_AT(world, 1, 8, 1);
    town_close(world);
}

START_TEST(stops_when_the_leader_vanishes_and_chases_nobody_else) {
    World *world = town_open(
        "[people a]\nbehavior = walk\nat = 6,0\n" FOLLOWS(
            "b", "0,0", "a") "[people others]\nbehavior = stand\ninflow = 1\narea = 0,2,9,2\n"
                             "[map]\n........X.\n..........\n..........",
        "");
    town_run(world, 2);
    ck_assert_ptr_null(town_person(world, 0));
    Point left_at = town_position(world, 1);
    town_run(world, 20);
    ASSERT_AT(world, 1, left_at.x, left_at.y);
    town_close(world);
}

START_TEST(is_trapped_but_kept_when_walled_off) {
    World *world = town_open(STANDS("a", "0,0") FOLLOWS("b", "4,0", "a") "[map]\n..#..", "");
    town_run(world, 5);
    ASSERT_AT(world, 1, 4, 0);
    ck_assert_double_eq(town_figure(world, NULL, "trapped"), 1);
    town_close(world);
}

/* The longest that the person stands on one cell. */
static int longest_stand(World *world, int id, int frames) {
    int longest = 0;
    for (int frame = 0; frame < frames; frame++) {
        town_run(world, 1);
        longest = MAX(longest, town_person(world, id)->stalled);
    }
    return longest;
}

#define CLASS(count) "[people class]\nbehavior = follow\nfollows = a\ncount = " count "\n"

START_TEST(a_crowd_lets_its_leader_out_of_a_dead_end) {
    for (int seed = 0; seed < 4; seed++) {
        World *world = town_open(
            "[people a]\nat = 0,1\n" CLASS("12") "[map]\n"
                                                 "####......\n..........\n####......\n####......",
            formatted("world.seed=%d", seed));
        ck_assert_int_lt(longest_stand(world, 0, 2000), 200);
        town_close(world);
    }
}

START_TEST(a_crowd_lets_its_leader_through_to_the_exit) {
    for (int seed = 0; seed < 4; seed++) {
        World *world =
            town_open("[people a]\nbehavior = exit\nat = 0,0\n" CLASS(
                          "15") "[map]\n"
                                "......####...\n............X\n......####...\n......####...",
                      formatted("world.seed=%d", seed));
        town_run(world, 1000);
        ck_assert_ptr_null(town_person(world, 0));
        town_close(world);
    }
}

START_TEST(stays_beside_a_leader_who_can_go_no_further) {
    World *world = town_open(
        "[people a]\nbehavior = walk\nat = 4,0\n" FOLLOWS("b", "0,0", "a") "[map]\n.....#", "");
    town_run(world, 10);
    for (int frame = 0; frame < 100; frame++) {
        town_run(world, 1);
        ASSERT_AT(world, 1, 3, 0);
    }
    town_close(world);
}

/* Walls, stairs and exits at random, and a leader on every cell whose number `spacing` divides. */
static void check_neighbors(uint64_t seed, int spacing) {
    enum { WIDTH = 13, HEIGHT = 9, CELLS = WIDTH * HEIGHT };
    char cells[CELLS];
    CellFlags taken[CELLS];
    Grid grid = {.width = WIDTH, .height = HEIGHT, .cells = cells, .wrap = (Wrap)(seed % 4)};
    uint8_t marks[CELLS];
    CellArray queue = {0};
    DistanceField own = {0};
    DistanceField filled = {0};
    for (int cell = 0; cell < CELLS; cell++) {
        bool leads = cell % spacing == 0;
        cells[cell] = "......###SSX"[leads ? 0 : random_key(seed, (uint64_t)cell) % 12];
        taken[cell] = leads ? CELL_TAKEN : 0;
        marks[cell] = leads ? FOLLOW_MEMBER : 0;
    }
    for (int asker = 0; asker < CELLS; asker += spacing) {
        ck_assert(field_reset(&own, &grid, taken) && field_reset(&filled, &grid, taken));
        own.shuns_exits = filled.shuns_exits = true;
        for (int other = 0; other < CELLS; other += spacing) {
            for (Direction side = EAST; other != asker && side <= NORTH; side++) {
                int goal = walk_target(&grid, grid_point(&grid, other), side);
                ck_assert(!is_open_ground(&grid, goal) || field_add_goal(&own, goal));
            }
        }
        Point at = grid_point(&grid, asker);
        ck_assert(field_spread(&own, DISTANCE_ENDLESS) &&
                  neighbors_fill_field(&filled, marks, &queue, asker));
        Distance here = own.distances[asker];
        ck_assert_int_eq(filled.distances[asker], here);
        for (Direction way = EAST; way <= NORTHEAST; way++) {
            int cell = walk_target(&grid, at, way);
            ck_assert(cell == NONE ||
                      MIN(filled.distances[cell], here) == MIN(own.distances[cell], here));
        }
    }
    ARRAY_FREE(&queue);
    field_destroy(&own);
    field_destroy(&filled);
}

START_TEST(the_goals_nearby_give_the_same_steps_as_all_goals) {
    for (int seed = 0; seed < 40; seed++) {
        check_neighbors((uint64_t)seed, 5 + 3 * seed);
    }
}

TEST_SUITE("follow", the_goals_nearby_give_the_same_steps_as_all_goals,
           takes_the_short_way_round_the_torus_and_stays, goes_round_a_u_shaped_wall,
           picks_the_nearest_of_the_leaders, a_chain_keeps_together, a_cycle_gathers,
           follows_a_vehicle_along_the_sidewalk,
           stops_when_the_leader_vanishes_and_chases_nobody_else,
           is_trapped_but_kept_when_walled_off, a_crowd_lets_its_leader_out_of_a_dead_end,
           a_crowd_lets_its_leader_through_to_the_exit, stays_beside_a_leader_who_can_go_no_further)
