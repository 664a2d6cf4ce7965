/* The rules of the mayor game. Tile 0,0 has cell 2,2 in its middle, and tiles are 5 cells apart. */
#include "../../tools/validate/mayor/players.h"
#include "base/bundle.h"
#include "run/score.h"
#include "support/town.h"
#include "world/mayor/mayor.h"

/* Its first buildings appear in the middle, so the top rows are free. It stays that small. */
static const char quiet[] =
    "[mayor]\nreach = 4\nworkplaces = 1\nhouse_every = 100000\ncommute = 5\n"
    "budget = 100\n"
    "[trips]\nrate = 0\nmax_speed = 2\n[buses]\nlength = 2\nmax_speed = 2\n"
    "[generate]\nkind = field\nwidth = 81\nheight = 81\n";

static int64_t money(const World *world) {
    return mayor_money(world, &world->mayor->plan);
}

static const char *refusal(World *world, const char *text) {
    Command command;
    Error error;
    uint64_t hash = town_hash(world);
    ck_assert_msg(!(command_parse(text, &command, &error) &&
                    mayor_allows(world, &command, &error) && world_apply(world, &command, &error)),
                  "%s was taken", text);
    ck_assert_uint_eq(town_hash(world), hash);
    return formatted("%s", error_text(&error));
}

static void drag(World *world, OrderKind kind, int from, int to) {
    Order order = {kind, 1, {from}};
    char text[200];
    order_extend(&order, &world->mayor->plan, to);
    town_apply(world, order_print(&order, &world->mayor->plan, text, sizeof text));
}

/* Building 0 is the workplace, and 1 and 2 are its houses. */
static int tile_of(const World *world, int building) {
    return world->mayor->buildings.items[building].tile;
}

START_TEST(everything_has_its_price_and_is_paid_back) {
    World *world = town_open(quiet, "");
    uint64_t empty = world->scenario.map_fingerprint;
    town_apply(world, "build road 2,2 eeee");
    town_apply(world, "build road 2,2 ee");
    town_apply(world, "build road 12,2 s");
    ck_assert_int_eq(money(world), 100 - 5);
    town_apply(world, "build lights 12,2");
    ck_assert_int_eq(money(world), 100 - 5 - 4);
    ck_assert(world->traffic.network.has_lights);
    town_apply(world, "build roundabout 12,2");
    ck_assert_int_eq(money(world), 100 - 5 - 8);
    ck_assert(world->traffic.network.junctions.items[0].circular);
    town_apply(world, "build priority 17,2 ee");
    ck_assert_int_eq(money(world), 100 - 6 - 8 - 2 * 2);
    town_apply(world, "build line 2,2 eeeee");
    ck_assert_int_eq(money(world), 100 - 6 - 8 - 2 * 2 - 20);
    town_run(world, 10);
    ck_assert_int_eq((int)town_figure(world, NULL, "vehicles"), 2);

    /* The line and the roundabout go with the roads that they need. */
    town_apply(world, "demolish 2,2 eeeee");
    ck_assert_int_eq(money(world), 100 - 1);
    ck_assert_int_eq((int)town_figure(world, NULL, "vehicles"), 0);
    town_apply(world, "demolish 12,7");
    ck_assert_int_eq(money(world), 100);
    ck_assert_uint_eq(world->scenario.map_fingerprint, empty);
    town_close(world);
}
END_TEST

START_TEST(crossing_the_river_takes_one_bridge) {
    World *world = town_open("mayor", "");
    town_apply(world, "build road 57,2 eee");
    ck_assert_int_eq(money(world), 40 - 2 - 6);
    town_close(world);
}
END_TEST

START_TEST(refusals_say_why_and_change_nothing) {
    World *world = town_open(quiet, "mayor.budget=3");
    ASSERT_CONTAINS(refusal(world, "build road 2,2 eeee"), "that costs 4, and you have 3");
    ASSERT_CONTAINS(refusal(world, "build lights 2,2"), "three or four roads");
    ASSERT_CONTAINS(refusal(world, "build line 2,2 eeee"), "needs a road");
    ASSERT_CONTAINS(refusal(world, "build tower 2,2"), "build takes");
    ASSERT_CONTAINS(refusal(world, "build road 2,2 up"), "build takes");
    ASSERT_CONTAINS(refusal(world, "reward money"), "next week");
    ASSERT_CONTAINS(refusal(world, "road 2,2 9,2"), "only commands");
    ASSERT_CONTAINS(refusal(world, "set mayor.rate 0"), "only commands");
    town_close(world);
    ASSERT_CONTAINS(town_refusal("[events]\n0 reward money\n[generate]\n", ""), "no [mayor]");
    ASSERT_CONTAINS(town_refusal("[mayor]\n[trips]\n[generate]\n", ""), "at least 31 by 31");
    ASSERT_CONTAINS(town_refusal("[mayor]\n[trips]\n[generate]\nkind = grid\n", ""),
                    "without roads");
    ASSERT_CONTAINS(town_refusal(quiet, "buses.length=3"), "length = 2");
    ASSERT_CONTAINS(town_refusal(quiet, "mayor.commute=30"), "no free ground");
}
END_TEST

START_TEST(each_week_brings_money_and_one_of_two_rewards) {
    World *world = town_open(quiet, "mayor.week=10 mayor.reward_lines=0 mayor.reward_patience=0 "
                                    "mayor.reward_roundabouts=0");
    town_run(world, 20);
    ck_assert_int_eq(money(world), 100 + 2 * 15);
    ASSERT_CONTAINS(refusal(world, "reward bridges"), "this week's rewards");
    town_apply(world, "reward money");
    town_apply(world, "reward lights");
    ASSERT_CONTAINS(refusal(world, "reward money"), "next week");
    town_apply(world, "build road 2,2 eews");
    town_apply(world, "build lights 7,2");
    ck_assert_int_eq(money(world), 130 + 12 - 3);
    town_apply(world, "demolish 7,2"); /* a gift cannot be sold */
    ck_assert_int_eq(money(world), 130 + 12 - 3);
    town_close(world);
}
END_TEST

START_TEST(every_reward_comes_once_in_three_weeks) {
    World *world = town_open("mayor", "mayor.week=10");
    town_run(world, 60);
    int offered[REWARDS] = {0};
    for (int week = 1; week <= 6; week++) {
        Reward offer[2];
        ck_assert(mayor_offer(world, offer));
        ck_assert_int_eq(++offered[offer[0]], (week + 2) / 3);
        ck_assert_int_eq(++offered[offer[1]], (week + 2) / 3);
        town_apply(world, formatted("reward %s", reward_words[offer[0]]));
    }
    town_close(world);
}
END_TEST

START_TEST(a_house_without_a_road_keeps_its_room_and_a_short_queue) {
    World *world = town_open(quiet, "mayor.rate=0.5 mayor.house_every=50");
    town_run(world, 240);
    const Mayor *mayor = world->mayor;
    ck_assert_uint_eq(mayor->buildings.count, 3 + 4);
    ck_assert_uint_eq(mayor->commuters.count, (size_t)3 * (2 + 4));
    for (int house = 3; house < 7; house++) {
        for (int older = 0; older < house; older++) {
            ck_assert_int_gt(
                tile_distance(&mayor->plan, tile_of(world, house), tile_of(world, older)), 1);
        }
    }
    town_close(world);
}
END_TEST

START_TEST(a_ring_fills_after_the_patience_and_ends_the_game) {
    World *world =
        town_open(quiet, "mayor.patience=30 mayor.ring=50 mayor.rate=0 mayor.least_rate=0");
    town_run(world, ARRIVAL_FRAMES + 30 + 49);
    ck_assert_int_eq(mayor_lost_house(world), NONE);
    town_run(world, 1);
    ck_assert_int_eq(mayor_lost_house(world), 1);
    ASSERT_CONTAINS(refusal(world, "build road 2,2 e"), "over");
    town_close(world);
}
END_TEST

START_TEST(a_road_empties_the_ring_and_each_way_counts) {
    World *world = town_open(quiet, "mayor.patience=60 mayor.rate=0 mayor.least_rate=0");
    town_run(world, 80);
    ck_assert_double_gt(town_figure(world, NULL, "mayor_ring"), 0);
    drag(world, ORDER_ROAD, tile_of(world, 1), tile_of(world, 0));
    drag(world, ORDER_ROAD, tile_of(world, 2), tile_of(world, 0));
    town_run(world, 200);
    ck_assert_int_eq(world->mayor->trips, 4);
    ck_assert_double_eq(town_figure(world, NULL, "trips_arrived"), 4);
    ck_assert_double_eq(town_figure(world, NULL, "mayor_ring"), 0);
    town_close(world);
}
END_TEST

START_TEST(a_road_at_the_last_moment_saves_the_game) {
    World *world =
        town_open(quiet, "mayor.patience=0 mayor.ring=100 mayor.rate=0 mayor.least_rate=0 "
                         "mayor.stay=999 trips.max_speed=1 trips.dawdle=0 mayor.caution=0");
    town_run(world, ARRIVAL_FRAMES + 92);
    drag(world, ORDER_ROAD, tile_of(world, 1), tile_of(world, 0));
    drag(world, ORDER_ROAD, tile_of(world, 2), tile_of(world, 0));
    for (int frame = 0; frame < 60; frame++) {
        town_run(world, 1);
        ck_assert_int_eq(mayor_lost_house(world), NONE);
    }
    ck_assert_int_eq(world->mayor->trips, 2);
    town_close(world);
}
END_TEST

START_TEST(people_near_a_line_leave_the_car_at_home) {
    World *world = town_open(quiet, "mayor.rate=0 mayor.least_rate=0 mayor.walk=3");
    drag(world, ORDER_ROAD, tile_of(world, 1), tile_of(world, 0));
    drag(world, ORDER_LINE, tile_of(world, 1), tile_of(world, 0));
    town_run(world, 300);
    ck_assert_int_eq(world->mayor->bus_trips, 4);
    ck_assert_double_eq(town_figure(world, NULL, "trips_started"), 0);
    town_close(world);
}
END_TEST

/* Whatever is drawn into moving traffic is there at once, works, and can be restored. */
START_TEST(scribbling_never_breaks_the_town) {
    static const char *const sides[] = {"right", "left"};
    for (int side = 0; side < 2; side++) {
        const char *settings =
            formatted("mayor.budget=9999 mayor.ring=9999 mayor.house_every=20 mayor.rate=0.05 "
                      "mayor.workplace_every=90 world.drive_on=%s",
                      sides[side]);
        World *world = town_open("mayor", settings);
        const TownPlan *plan = &world->mayor->plan;
        RandomStream random = {(uint64_t)side, 0};
        for (int i = 0; i < 120; i++) {
            Order order = {(OrderKind)random_below(&random, i % 2 ? ORDER_KINDS : 1),
                           1,
                           {(int)random_below(&random, (uint64_t)plan_size(plan))}};
            order_extend(&order, plan, (int)random_below(&random, (uint64_t)plan_size(plan)));
            mayor_build(world, &order, &(Error){0});
            ck_assert_uint_eq(world->traffic.network.flaws.count, 0);
            town_run(world, 3);
        }
        ck_assert_int_gt(world->mayor->trips, 0);
        World *copy = town_open("mayor", settings);
        town_check_copy(world, copy);
        town_close(copy);
        town_close(world);
    }
}
END_TEST

static double play(unsigned skills) {
    Simulation game = {.model = &world_model, .setup.seed = 1};
    Error error;
    ASSERT_OK(setup_set_source(&game.setup, "mayor", bundle_find("mayor", ".town")->text, &error));
    ASSERT_OK(simulation_start(&game, &error));
    ASSERT_OK(play_mayor(&game, skills, 5000, &error));
    Score score = score_of(&game);
    ck_assert(score.is_final == !(skills & BUSES));
    simulation_destroy(&game);
    return score.value;
}

START_TEST(better_engineering_wins) {
    ck_assert_double_eq(play(0), 0);
    double joining = play(JOINS);
    ck_assert_double_gt(joining, 200);
    ck_assert_double_gt(play(JOINS | LIGHTS | BUSES | RING_ROAD), 2 * joining);
}
END_TEST

START_TEST(a_house_that_a_bus_serves_needs_no_road) {
    World *world =
        town_open(quiet, "mayor.rate=0 mayor.least_rate=0 mayor.walk=100 mayor.patience=20");
    town_run(world, 40);
    ck_assert(mayor_needs_road(world, 1) && mayor_is_late_to_leave(world, 1));
    town_apply(world, "build road 2,2 eeee");
    town_apply(world, "build line 2,2 eeee");
    town_run(world, 1);
    ck_assert(!mayor_is_connected(world->mayor, 1) && !mayor_needs_road(world, 1));
    ck_assert(mayor_is_late(world, 1) && !mayor_is_late_to_leave(world, 1));
    town_close(world);
}
END_TEST

TEST_SUITE("mayor", everything_has_its_price_and_is_paid_back, crossing_the_river_takes_one_bridge,
           refusals_say_why_and_change_nothing, each_week_brings_money_and_one_of_two_rewards,
           every_reward_comes_once_in_three_weeks,
           a_house_without_a_road_keeps_its_room_and_a_short_queue,
           a_ring_fills_after_the_patience_and_ends_the_game,
           a_road_empties_the_ring_and_each_way_counts, a_road_at_the_last_moment_saves_the_game,
           people_near_a_line_leave_the_car_at_home, scribbling_never_breaks_the_town,
           better_engineering_wins, a_house_that_a_bus_serves_needs_no_road)
