/* The side of the road, and streets that end. The mirror image is tested on random plans. */
#include "support/town.h"
#include "world/editing/editing.h"
#include "world/notes/notes.h"

static const char left_crossing[] = "[map]\n....^v....\n....^v....\n....^v....\n....^v....\n"
                                    ">>>>++>>>>\n<<<<++<<<<\n"
                                    "....^v....\n....^v....\n....^v....\n....^v....\n";

/* Which of two cars at their stop lines drives in first. */
static int first_across(const char *cars, const char *options) {
    World *world = town_open(formatted("%s%s", cars, left_crossing),
                             formatted("cars.dawdle=0 cars.max_speed=1 %s", options));
    town_run(world, 1);
    ck_assert(town_vehicle(world, 0)->crossing != town_vehicle(world, 1)->crossing);
    int first = town_vehicle(world, 1)->crossing;
    town_close(world);
    return first;
}

START_TEST(where_streets_keep_left_the_one_from_the_left_goes_first) {
    const char *cars =
        "[cars eastward]\nat = 3,4\nturn = 0\n[cars southward]\nat = 5,3\nturn = 0\n";
    ck_assert_int_eq(first_across(cars, ""), 1);
    ck_assert_int_eq(first_across(cars, "world.drive_on=right"), 0);
}

START_TEST(where_streets_keep_left_a_right_turn_gives_way) {
    const char *cars = "[cars turning]\nat = 3,4\nturn = 1\nturn_left = 1\n"
                       "[cars oncoming]\nat = 6,5\nturn = 0\n";
    for (int seed = 0; seed < 8; seed++) {
        ck_assert_int_eq(first_across(cars, formatted("world.seed=%d", seed)), 1);
    }
}

static const char *first_note(const char *text, const char *options) {
    World *world = town_open(text, options);
    Notes notes = {0};
    world_add_scenario_notes(world, &notes);
    town_close(world);
    return notes.count ? formatted("%s", message_text(&notes.items[0])) : "";
}

START_TEST(a_side_that_the_map_contradicts_gets_a_note) {
    ck_assert_str_eq(first_note(left_crossing, ""), "");
    ck_assert_str_eq(first_note(left_crossing, "world.drive_on=left"), "");
    ck_assert_str_eq(first_note("[generate]\nkind = grid\n", "world.drive_on=left"), "");
    ASSERT_CONTAINS(first_note(left_crossing, "world.drive_on=right"), "streets keep left");
    ASSERT_CONTAINS(first_note("[world]\ndrive_on = left\n[map]\n<<<\n>>>\n", ""),
                    "test.town:2: drive_on is left");
}

START_TEST(roads_and_roundabouts_are_drawn_for_the_side) {
    World *world = town_open("[world]\nwrap = none\ndrive_on = left\n"
                             "[generate]\nkind = field\nwidth = 10\nheight = 8\n",
                             "");
    town_apply(world, "road 0,3 8,3");
    town_apply(world, "road 4,0 4,6");
    town_apply(world, "roundabout 4,3");
    ck_assert_str_eq(town_map(world), "[map]\n"
                                      "....^v....\n"
                                      "..>>++>v..\n"
                                      "..^,,,,v..\n"
                                      ">>+,,,,+>>\n"
                                      "<<+,,,,+<<\n"
                                      "..^,,,,v..\n"
                                      "..^<++<<..\n"
                                      "....^v....\n");
    ck_assert(world->traffic.network.junctions.items[0].circular);
    town_close(world);
}

START_TEST(a_saved_town_keeps_its_side_when_its_streets_are_gone) {
    World *world = town_open(left_crossing, "");
    town_apply(world, "erase 0,0 9,9");
    Buffer text = {0};
    Error error;
    ASSERT_OK(keep_as_start(world, &error) &&
              scenario_rewrite(&world->scenario, left_crossing, &text, &error));
    ASSERT_CONTAINS(buffer_text(&text), "drive_on = left");
    buffer_free(&text);
    town_close(world);
}

START_TEST(a_car_turns_round_where_the_street_ends) {
    static const Point way[] = {{3, 1}, {4, 1}, {4, 0}, {3, 0}, {2, 0}, {1, 0}, {1, 1}, {2, 1}};
    World *world =
        town_open("[cars]\nat = 2,1\ndawdle = 0\nmax_speed = 1\n[map]\n.<<<<.\n.>>>>.\n", "");
    for (size_t i = 0; i < COUNT_OF(way); i++) {
        town_run(world, 1);
        ASSERT_AT(world, 0, way[i].x, way[i].y);
    }
    town_close(world);
}

START_TEST(all_who_drive_into_a_street_that_ends_come_out_again) {
    static const char *const maps[] = {
        "<<<<<<<<.\n>>>>>>>>.\n",
        ">>>>>>>>#\n<<<<<<<<#\n",
        "<<<<<<<=.\n>>>>>>>=.\n",
        "<<<<<<<<.\n<<<<<<<<.\n>>>>>>>>.\n>>>>>>>>.\n",
        "<<<<<<++<.\n>>>>>>++>.\n",
        "......v^.\n<<<<<<++.\n>>>>>>++.\n......v^.\n......v^.\n......v^.\n.........\n"};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        World *world = town_open(
            formatted("[cars]\ninflow = 0.1\n[buses]\ninflow = 0.02\n[map]\n%s", maps[i]), "");
        town_run(world, 300);
        town_apply(world, "set cars.inflow 0");
        town_apply(world, "set buses.inflow 0");
        town_run(world, 200);
        ck_assert_msg(town_figure(world, NULL, "vehicles") == 0 &&
                          town_figure(world, NULL, "trips") > 20,
                      "%s", maps[i]);
        town_close(world);
    }
}

START_TEST(a_line_serves_a_stop_on_the_way_back) {
    World *world = town_open("[buses]\ncount = 1\nstops = 4,0 8,3\n[map]\n"
                             "....B.......\n.<<<<<<<<<<.\n.>>>>>>>>>>.\n........B...\n",
                             "");
    town_run(world, 200);
    ck_assert_double_gt(town_figure(world, NULL, "bus_headway"), 20 / 3.0);
    town_close(world);
}

START_TEST(only_lanes_that_end_together_make_a_turning_place) {
    ASSERT_CONTAINS(town_refusal("[map]\n<<<..\n>>>>.\n", ""), "the lane at 3,1 leads nowhere");
    ASSERT_CONTAINS(town_refusal("[map]\n.<.\n.>.\n", ""), "leads nowhere");
    /* A lane that ends beside one that goes on merges into it. */
    World *world = town_open("[cars]\nat = 0,1\n[map]\n<<<<....\n>>>>....\n>>>>>>>>\n", "");
    while (town_vehicle(world, 0) && world->now.frame < 50) {
        ck_assert_int_gt(town_position(world, 0).y, 0);
        town_run(world, 1);
    }
    ck_assert_double_eq(town_figure(world, NULL, "trips"), 1);
    town_close(world);
}

TEST_SUITE("sides and ends", where_streets_keep_left_the_one_from_the_left_goes_first,
           where_streets_keep_left_a_right_turn_gives_way,
           a_side_that_the_map_contradicts_gets_a_note,
           roads_and_roundabouts_are_drawn_for_the_side,
           a_saved_town_keeps_its_side_when_its_streets_are_gone,
           a_car_turns_round_where_the_street_ends,
           all_who_drive_into_a_street_that_ends_come_out_again,
           a_line_serves_a_stop_on_the_way_back, only_lanes_that_end_together_make_a_turning_place)
