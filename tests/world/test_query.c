#include "support/town.h"
#include "world/query/query.h"

#define CAR(label, at) "[cars " label "]\nat = " at "\ndawdle = 0\nturn = 0\n"
#define PARKED(at) "[cars parked]\nat = " at "\nmax_speed = 0\n"

/* Of the first actor in the file. */
static Reason reason_after(int frames, const char *scenario, const char *command) {
    World *world = town_open(scenario, "");
    int id = 0;
    while (query_find_actor(world, id).kind == ACTOR_NONE) {
        id++;
    }
    if (command) {
        town_apply(world, command);
    }
    town_run(world, frames);
    uint64_t hash = town_hash(world);
    Reason reason = query_reason(world, query_find_actor(world, id));
    ck_assert_uint_eq(town_hash(world), hash);
    town_close(world);
    return reason;
}

START_TEST(a_driver_says_what_is_in_the_way) {
    const char *road = CAR("a", "0,0") "[map]\n>>>>>>>>\n";
    ck_assert_int_eq(reason_after(1, road, NULL), REASON_MOVING);
    ck_assert_int_eq(reason_after(9, road, NULL), REASON_GONE);
    ck_assert_int_eq(reason_after(9, road, "paint 5,0 #"), REASON_DEAD_END);
    ck_assert_int_eq(reason_after(3, road, "set cars.dawdle 1"), REASON_DAWDLING);
    ck_assert_int_eq(reason_after(9, CAR("a", "0,0") PARKED("4,0") "[map]\n>>>>>>>>\n", NULL),
                     REASON_QUEUE);
    ck_assert_int_eq(
        reason_after(6, CAR("a", "0,1") "[lights]\ngreen = 30\n[map]\n...v...\n>>>*>>>\n...v...\n",
                     NULL),
        REASON_RED_LIGHT);
    ck_assert_int_eq(
        reason_after(6, CAR("a", "0,1") PARKED("4,1") "[map]\n...v...\n>>>+>>>\n...v...\n", NULL),
        REASON_NO_ROOM);
    ck_assert_int_eq(
        reason_after(1, CAR("a", "2,1") CAR("b", "3,2") "[map]\n...^...\n>>>+>>>\n...^...\n", NULL),
        REASON_GIVING_WAY);
    ck_assert_int_eq(
        reason_after(6,
                     CAR("a", "0,1") "[people]\nat = 4,0\nbehavior = walk\ndirection = "
                                     "south\nspeed = 0.01\n[map]\n###..##\n>>>>=>>\n####.##\n",
                     NULL),
        REASON_PERSON_ON_ZEBRA);
}
END_TEST

START_TEST(a_person_says_so_too) {
    const char *leaving = "[people]\nat = 0,0\nbehavior = exit\ndelay = 3\n[map]\n.........X\n";
    ck_assert_int_eq(reason_after(2, leaving, NULL), REASON_DELAYED);
    ck_assert_int_eq(reason_after(6, leaving, "paint 5,0 #"), REASON_TRAPPED);
    ck_assert_int_eq(
        reason_after(9, "[people]\nat = 0,0\nbehavior = walk\ndirection = east\n[map]\n..#.\n",
                     NULL),
        REASON_OBSTACLE);
    ck_assert_int_eq(reason_after(9,
                                  "[people a]\nat = 0,0\nbehavior = exit\n[people b]\nat = "
                                  "2,0\nbehavior = stand\n[map]\n....X\n",
                                  NULL),
                     REASON_CROWD);
}
END_TEST

static bool comes_up(const char *scenario, const char *settings, Reason wanted) {
    World *world = town_open(scenario, settings);
    bool found = false;
    for (int frame = 0; frame < 3000 && !found; frame += 3) {
        town_hurry(world, 3);
        for (int id = 0; id < world->next_id; id++) {
            found |= query_reason(world, query_find_actor(world, id)) == wanted;
        }
    }
    town_close(world);
    return found;
}

START_TEST(buses_and_gridlocks_have_their_reasons) {
    ck_assert(comes_up("town", "", REASON_BOARDING));
    ck_assert(comes_up("town", "", REASON_RIDING));
    ck_assert(comes_up("town", "", REASON_AWAITS_BUS));
    ck_assert(comes_up("town", "buses.hold=200", REASON_HELD));
    ck_assert(!comes_up("town", "buses.hold=0", REASON_HELD));
    ck_assert(comes_up("[world]\nwrap = x\n[cars]\ncount = 4\n[map]\n>>>>\n", "", REASON_GRIDLOCK));
}
END_TEST

START_TEST(a_bus_has_its_cells_and_is_kept_for_a_frame_after_it_has_left) {
    World *world = town_open("[buses]\nat = 2,0\ndawdle = 0\n[map]\n>>>v\n...v\n...v\n", "");
    town_run(world, 1);
    ActorInfo bus = query_find_actor(world, 0);
    ck_assert(bus.kind == ACTOR_BUS && bus.at.x == 3 && bus.length == 3 && bus.speed == 1);
    ck_assert_int_eq(query_vehicle(world, &bus).heading, SOUTH);
    ck_assert_int_eq(query_cell_behind(world, &bus, 3), 0);
    ck_assert_int_eq(query_cell_behind(world, &bus, 4), NONE);

    Lane lane;
    int16_t row[MAX_LANE_CELLS];
    const int16_t expected[] = {LANE_EMPTY, LANE_BODY, LANE_BODY, 1, LANE_EMPTY, LANE_EMPTY};
    ck_assert(query_lane(world, NONE, &lane) && lane.length == 6 && lane.cells[5] == 11);
    query_lane_traffic(world, &lane, row);
    ck_assert_mem_eq(row, expected, sizeof expected);
    lane_destroy(&lane);

    town_run(world, 2);
    SectionCounts counts = query_counts(world, bus.section);
    ck_assert(counts.on_map == 0 && counts.departed == 1);
    bus = query_actor(world, bus.section, 0);
    ck_assert_int_eq(query_vehicle(world, &bus).overshoot, 3);
    ck_assert_int_eq(query_find_actor(world, 0).kind, ACTOR_NONE);
    town_close(world);
}
END_TEST

START_TEST(sections_that_share_a_lane_have_one_queue_before_it) {
    World *world =
        town_open("[cars a]\ninflow = 1\n[cars b]\ninflow = 1\n" PARKED("0,0") "[map]\n>>>\n", "");
    town_run(world, 5);
    InletInfo inlet = {0};
    ck_assert(query_next_inlet(world, &inlet) && inlet.cell == 0 && inlet.waiting == 10);
    ck_assert(!query_next_inlet(world, &inlet));
    town_close(world);
}
END_TEST

START_TEST(a_gridlock_has_only_its_own_cells) {
    World *world = town_open(
        "[world]\nwrap = x\n[cars]\ncount = 4\narea = 0,2,3,2\n[map]\n>>>>\n....\n>>>>\n", "");
    town_run(world, 100);
    int cell = 8;
    for (GridlockInfo locked = {0}; query_next_gridlock(world, &locked); cell++) {
        ck_assert_int_eq(locked.cell, cell);
    }
    ck_assert_int_eq(cell, 12);
    town_close(world);
}
END_TEST

TEST_SUITE("query", a_bus_has_its_cells_and_is_kept_for_a_frame_after_it_has_left,
           sections_that_share_a_lane_have_one_queue_before_it, a_gridlock_has_only_its_own_cells,
           a_driver_says_what_is_in_the_way, a_person_says_so_too,
           buses_and_gridlocks_have_their_reasons)
