/* Places, trips and routes. town_run checks in every frame that each trip is accounted for. */
#include "support/town.h"
#include "world/notes/notes.h"
#include "world/query/trips.h"

#include <math.h>

#define A_TO_B(a, b) "[place a]\nat = " a "\n[place b]\nat = " b "\n[trips t]\nfrom = a\nto = b\n"
#define ALONE "rate = 1\ncount = 1\ndawdle = 0\n"

static const char road[] =
    A_TO_B("0,0", "30,0") ALONE "[map]\n>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>\n";

/* From a to b it is 31 cells straight on, and 37 the other way. */
static const char two_ways[] =
    A_TO_B("0,0", "31,0") ALONE "[zone direct]\narea = 10,0,20,0\n[map]\n"
                                ">>>>+>>>>>>>>>>>>>>>>>>>>>>+>>>>\n"
                                "....v......................^....\n"
                                "....v......................^....\n"
                                "....>>>>>>>>>>>>>>>>>>>>>>>^....\n";

static double figure(const World *world, const char *name) {
    return town_figure(world, NULL, formatted("trips_t_%s", name));
}

/* The cells that the one trip of a town drives. */
static double cells_driven(const char *text, const char *changes) {
    World *world = town_open(text, changes);
    town_run(world, 200);
    double cells = figure(world, "meters") / 7.5;
    town_close(world);
    return cells;
}

START_TEST(a_lone_trip_takes_its_length_over_its_speed) {
    World *world = town_open(road, "");
    town_run(world, 1);
    ASSERT_AT(world, 0, 0, 0);
    town_run(world, 20);
    ck_assert_double_eq(figure(world, "arrived"), 1);
    ck_assert_double_eq(figure(world, "meters"), 30 * 7.5);
    ck_assert_double_eq(figure(world, "seconds"), 11); /* 1 + 2 + 9 * 3 cells */
    ck_assert_double_eq(town_figure(world, NULL, "travel_time"), 11);
    town_close(world);
}
END_TEST

START_TEST(rate_count_first_last_and_events_say_how_many_start) {
    static const struct {
        const char *settings, *command;
        int started;
    } cases[] = {{"trips.count=7", NULL, 7},
                 {"trips.count=999 trips.first=10 trips.last=19 trips.rate=2", NULL, 20},
                 {"trips.count=999", "set trips.t.rate 0", 30},
                 {"trips.count=999 trips.rate=0", "set trips.t.rate 1", 10}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        World *world = town_open(road, cases[i].settings);
        town_run(world, 30);
        if (cases[i].command) {
            town_apply(world, cases[i].command);
        }
        town_run(world, 10);
        ck_assert_double_eq(figure(world, "started"), cases[i].started);
        town_close(world);
    }
}
END_TEST

/* Without dawdling a lane takes a standing car in every second frame. */
START_TEST(those_who_cannot_set_out_queue_and_their_wait_counts) {
    World *world = town_open(road, "trips.rate=20 trips.count=20 trips.max_speed=1");
    town_run(world, 1);
    ck_assert_double_eq(figure(world, "under_way"), 20);
    ck_assert_double_eq(town_figure(world, NULL, "waiting"), 19);
    ck_assert_int_eq(query_place_queue(world, 1), 19);
    town_run(world, 100);
    ck_assert_double_eq(figure(world, "arrived"), 20);
    ck_assert_double_eq(figure(world, "seconds"), 30 + 19);
    ck_assert_double_eq(town_figure(world, NULL, "travel_time"), 30 + 19);
    town_close(world);
}
END_TEST

START_TEST(a_halt_blocks_the_lane_and_the_trip_then_goes_on) {
    World *world = town_open(road, "trips.count=2 trips.halt=25 trips.then=edge");
    town_run(world, 12 + 25);
    ASSERT_AT(world, 0, 30, 0);
    ASSERT_AT(world, 1, 29, 0);
    ck_assert_int_eq(town_vehicle(world, 0)->standing, 25);
    town_run(world, 1);
    ASSERT_AT(world, 0, 31, 0);
    town_run(world, 40);
    ck_assert_double_eq(figure(world, "arrived"), 2);
    ck_assert_double_eq(figure(world, "meters"), 39 * 7.5);
    town_close(world);
}
END_TEST

START_TEST(cars_halt_side_by_side_in_a_bay_and_leave_the_road_free) {
    World *world = town_open("[place bay]\narea = 12,1,15,1\n[trips t]\nfrom = edge\nto = bay\n"
                             "then = edge\nhalt = 60\nrate = 1\ncount = 4\ndawdle = 0\n[map]\n"
                             ">>>>>>>>>>>>>>>>>>>>>>>>\n"
                             "..........>>>>>>>>......\n",
                             "");
    town_run(world, 50);
    for (int id = 0; id < 4; id++) {
        ck_assert(area_contains((Area){{12, 1}, {15, 1}}, town_position(world, id)));
        ck_assert_int_eq(query_reason(world, query_find_actor(world, id)), REASON_HALTING);
    }
    town_run(world, 90);
    ck_assert_double_eq(figure(world, "arrived"), 4);
    town_close(world);
}
END_TEST

START_TEST(quickest_heeds_limits_and_shortest_does_not) {
    ck_assert_double_eq(cells_driven(two_ways, ""), 31);
    ck_assert_double_eq(cells_driven(two_ways, "zone.speed_limit=30"), 37);
    ck_assert_double_eq(cells_driven(two_ways, "zone.speed_limit=30 trips.routing=shortest"), 31);
    ck_assert_double_eq(cells_driven(two_ways, "zone.closed=on trips.routing=shortest"), 37);
    ck_assert_double_eq(cells_driven(two_ways, "zone.buses_only=on"), 37);
}
END_TEST

START_TEST(a_driver_goes_round_a_street_that_is_closed_or_painted_away) {
    static const char *const commands[] = {"set zone.closed on", "paint 15,0 ."};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        World *world = town_open(two_ways, "");
        town_run(world, 2);
        town_apply(world, commands[i]);
        town_run(world, 30);
        ck_assert_double_eq(figure(world, "meters"), 37 * 7.5);
        town_close(world);
    }
}
END_TEST

START_TEST(drivers_go_round_a_jam) {
    const char *text = formatted("[cars stalled]\nat = 24,0\nmax_speed = 0\n%s", two_ways);
    World *world = town_open(text, "trips.count=100 trips.rate=0.2");
    town_run(world, 900);
    /* The blocked lane has room for 19, and most of it stays empty. */
    ck_assert_double_ge(figure(world, "arrived"), 90);
    ck_assert_double_eq(figure(world, "meters"), 37 * 7.5);
    town_close(world);
}
END_TEST

START_TEST(no_route_is_counted_and_noted) {
    World *world = town_open(road, "trips.from=b trips.to=a trips.count=5");
    town_run(world, 10);
    ck_assert_double_eq(figure(world, "no_route"), 5);
    ck_assert(isnan(figure(world, "seconds")));
    ASSERT_CONTAINS(town_notes(world_add_trip_notes, world), "from b to a have found no route");
    town_close(world);
    world = town_open(road, "trips.from=edge trips.to=edge");
    town_apply(world, "zone works 10,0 12,0 closed on");
    town_run(world, 10);
    ASSERT_CONTAINS(town_notes(world_add_trip_notes, world), "some trips have found no route");
    town_close(world);
}
END_TEST

START_TEST(a_car_that_loses_its_way_stays_in_the_count) {
    World *world = town_open(road, "trips.count=2");
    town_run(world, 4);
    town_apply(world, "paint 20,0 .");
    town_run(world, 30);
    ck_assert_double_eq(figure(world, "under_way"), 2);
    ASSERT_CONTAINS(town_notes(world_add_trip_notes, world), "have no route any more");
    town_apply(world, "remove 1");
    town_apply(world, "paint 20,0 >");
    town_run(world, 60);
    ck_assert_double_eq(figure(world, "arrived"), 1);
    ck_assert_double_eq(figure(world, "no_route"), 1);
    town_close(world);
}
END_TEST

START_TEST(a_place_is_its_lanes_that_lead_somewhere_or_else_the_nearest) {
    static const char street[] = "[place a]\narea = 2,0,2,2\n[place b]\nat = 17,4\n[trips t]\n"
                                 "from = a\nto = b\nrate = 0.3\ncount = 20\n[map]\n"
                                 "....................\n<<<<<<<<<<<<<<<<<<<<\n"
                                 ">>>>>>>>>>>>>>>>>>>>\n....................\n"
                                 "................###.\n";
    World *world = town_open(street, "");
    town_run(world, 150);
    ck_assert_double_eq(figure(world, "arrived"), 20);
    ck_assert_double_eq(figure(world, "meters"), 15 * 7.5);
    town_close(world);
}
END_TEST

START_TEST(drivers_get_into_the_lane_for_their_turn) {
    static const char avenue[] = A_TO_B("0,0", "30,5") "rate = 0.2\ncount = 30\n[map]\n"
                                                       ">>>>>>>>>>>>>>>>>>>>>>>>>>>>>>+>>>>\n"
                                                       ">>>>>>>>>>>>>>>>>>>>>>>>>>>>>>+>>>>\n"
                                                       ">>>>>>>>>>>>>>>>>>>>>>>>>>>>>>+>>>>\n"
                                                       "..............................v....\n"
                                                       "..............................v....\n"
                                                       "..............................v....\n";
    World *world = town_open(avenue, "");
    int wrong = 0;
    for (int frame = 0; frame < 300; frame++) {
        town_run(world, 1);
        wrong += traffic_has_vehicle(&world->traffic, 29) +
                 traffic_has_vehicle(&world->traffic, 35 + 29);
    }
    ck_assert_double_eq(figure(world, "arrived"), 30);
    ck_assert_int_le(wrong, 3);
    town_close(world);
}
END_TEST

START_TEST(a_script_drives_a_trip_and_cannot_pass_its_goal) {
    const char *text = formatted("[script slow]\ndrive 2\n%s", road);
    World *world = town_open(text, "trips.script=slow");
    town_run(world, 30);
    ck_assert_double_eq(figure(world, "seconds"), 16); /* 1 + 14 * 2 + 1 cells */
    ck_assert_double_eq(figure(world, "meters"), 30 * 7.5);
    town_close(world);
}
END_TEST

START_TEST(commands_add_places_and_trips_that_are_restored) {
    static const char town[] = "[events]\n5 place shop 3,3\n9 trips t shop anywhere\n"
                               "9 set trips.t.rate 0.5\n[generate]\nkind = grid\n";
    World *world = town_open(town, "");
    town_run(world, 60);
    town_apply(world, "place home 40,30 44,33");
    town_apply(world, "trips back home shop");
    town_apply(world, "place shop 20,20");
    town_run(world, 150);
    ck_assert_double_gt(figure(world, "arrived"), 20);
    ck_assert_double_gt(town_figure(world, NULL, "trips_back_arrived"), 3);
    World *copy = town_open(town, "");
    town_check_copy(world, copy);
    ck_assert_double_eq(figure(copy, "seconds"), figure(world, "seconds"));
    town_close(world);
    town_close(copy);
}
END_TEST

START_TEST(mistakes_are_refused_with_their_line) {
    ASSERT_CONTAINS(town_refusal("[place home]\nat = 0,0\n[trips]\nto = hom\n[map]\n>>\n", ""),
                    "test.town:4: there is no [place hom]; did you mean 'home'?");
    ASSERT_CONTAINS(town_refusal("[place home]\n[map]\n>>\n", ""), "1: a place needs a label");
    ASSERT_CONTAINS(town_refusal("[place edge]\nat = 0,0\n[map]\n>>\n", ""), "is built in");
    ASSERT_CONTAINS(town_refusal("[trips]\n[events]\n5 set trips.to x\n[map]\n>>\n", ""),
                    "3: there is no [place x]");
}
END_TEST

START_TEST(the_route_that_is_shown_is_the_one_that_is_driven) {
    World *world = town_open(two_ways, "zone.closed=on trips.max_speed=1");
    WayInfo way;
    CellArray whole = {0};
    CellArray ahead = {0};
    CellUse use[32 * 4] = {{0}};
    Error error;
    ASSERT_OK(query_way(world, "a", "31,0", ROUTING_QUICKEST, &way, &whole, &error));
    ck_assert_double_eq(way.meters, 37 * 7.5);
    ck_assert_double_eq(way.seconds, 37);
    for (size_t i = 0; i < 37; i++) {
        town_run(world, 1);
        query_add_use(world, use);
        ActorInfo car = query_find_actor(world, 0);
        ahead.count = 0;
        ck_assert(query_route_ahead(world, &car, &ahead));
        ck_assert_int_eq(grid_cell(&world->scenario.grid, car.at), whole.items[i]);
        ck_assert_uint_eq(ahead.count, 37 - i);
        ck_assert_mem_eq(ahead.items, whole.items + i + 1, ahead.count * sizeof(int));
    }
    for (StreetUse street = {0}; query_next_street(world, use, &street);) {
        int cell = query_street_cell(world, &street, 0);
        if (cell == 5 || cell == 32 + 4) {
            ck_assert_double_eq_tol(street.volume, cell != 5, 1e-9);
            ck_assert_double_eq_tol(street.delay, 0, 1e-9);
        }
    }
    ARRAY_FREE(&whole);
    ARRAY_FREE(&ahead);
    town_close(world);
}
END_TEST

/* On the joined map no two cells are more than 72 + 72 cells apart, and 72 on average. */
START_TEST(a_large_busy_town_still_has_direct_routes) {
    World *world =
        town_open("[trips t]\nrate = 4\n[generate]\nkind = grid\ncolumns = 12\nrows = 12\n", "");
    town_hurry(world, 300);
    Totals start = world->totals;
    town_hurry(world, 500);
    ck_assert_double_eq(figure(world, "no_route"), 0);
    /* Getting to the right side of a street takes up to a block more at each end. */
    ck_assert_double_eq_tol(town_figure(world, &start, "trips_meters") / 7.5, 72 + 12, 12);
    town_close(world);
}
END_TEST

START_TEST(the_new_road_of_braess_makes_everyone_slower) {
    World *open = town_open("braess", "");
    World *closed = town_open("braess", "zone.new_road.closed=on");
    town_hurry(open, 3000);
    town_hurry(closed, 3000);
    ck_assert_double_gt(town_figure(open, NULL, "trips_commuters_seconds"),
                        1.1 * town_figure(closed, NULL, "trips_commuters_seconds"));
    ck_assert_str_eq(town_notes(world_add_trip_notes, open), "");
    town_close(open);
    town_close(closed);
}
END_TEST

TEST_SUITE("trips", a_lone_trip_takes_its_length_over_its_speed,
           rate_count_first_last_and_events_say_how_many_start,
           those_who_cannot_set_out_queue_and_their_wait_counts,
           a_halt_blocks_the_lane_and_the_trip_then_goes_on,
           cars_halt_side_by_side_in_a_bay_and_leave_the_road_free,
           quickest_heeds_limits_and_shortest_does_not,
           a_driver_goes_round_a_street_that_is_closed_or_painted_away, drivers_go_round_a_jam,
           no_route_is_counted_and_noted, a_car_that_loses_its_way_stays_in_the_count,
           a_place_is_its_lanes_that_lead_somewhere_or_else_the_nearest,
           drivers_get_into_the_lane_for_their_turn,
           a_script_drives_a_trip_and_cannot_pass_its_goal,
           commands_add_places_and_trips_that_are_restored, mistakes_are_refused_with_their_line,
           the_route_that_is_shown_is_the_one_that_is_driven,
           a_large_busy_town_still_has_direct_routes, the_new_road_of_braess_makes_everyone_slower)
