#include "base/random.h"
#include "base/text.h"
#include "support/town.h"
#include "world/editing/editing.h"
#include "world/traffic/lights/lights.h"

static const char field[] = "[generate]\nkind = field\nwidth = 8\nheight = 6\n";

static void apply_all(World *world, const char *commands) {
    char *rest = kept(strdup(commands));
    for (char *command; (command = text_split(&rest, '|'));) {
        town_apply(world, command);
    }
}

/* `rows` has a space between two rows. */
static void assert_drawn(const char *commands, const char *rows) {
    World *world = town_open(field, "");
    apply_all(world, commands);
    const char *cells = world->scenario.grid.cells;
    ck_assert_str_eq(formatted("%.8s %.8s %.8s %.8s %.8s %.8s", cells, cells + 8, cells + 16,
                               cells + 24, cells + 32, cells + 40),
                     rows);
    town_close(world);
}

START_TEST(the_first_road_brings_the_units_of_traffic) {
    World *world = town_open(field, "world.frame_seconds=2");
    const Section *units = scenario_world(&world->scenario);
    ck_assert_double_eq(units->cell_meters, 0.4);
    town_apply(world, "road 0,1 6,1");
    ck_assert_double_eq(units->cell_meters, 7.5);
    ck_assert_double_eq(units->frame_seconds, 2);
    town_apply(world, "erase 0,0 7,5");
    ck_assert_double_eq(units->cell_meters, 0.4);
    town_close(world);
}
END_TEST

START_TEST(a_drag_that_leaves_a_road_bends_on_free_ground) {
    Grid grid;
    Error error;
    ASSERT_OK(grid_create(&grid, 12, 8, MAP_GROUND, &error));
    ck_assert_int_eq(roadwork_plan(&grid, (Point){1, 1}, (Point){10, 6}, false).corners[1].x, 10);
    ASSERT_OK(roadwork_draw(&grid, &(Polyline){2, {{0, 1}, {11, 1}}}, false, &error));
    ck_assert_int_eq(roadwork_plan(&grid, (Point){1, 1}, (Point){10, 6}, false).corners[1].x, 1);
    grid_destroy(&grid);
}
END_TEST

START_TEST(a_road_keeps_right_and_bends_however_it_is_drawn) {
    const char *bend = "........ <<<<<<.. >>>>v^.. ....v^.. ....v^.. ....v^..";
    assert_drawn("road 0,1 4,1 4,4", bend);
    assert_drawn("road 4,4 4,1 0,1", bend);
    assert_drawn("road 0,1 4,1|road 4,1 4,4", bend);
    assert_drawn("road 4,4 4,1|road 0,1 4,1", bend);
    assert_drawn("road 0,1 4,1 4,4|road 0,1 4,1 4,4|road 0,1 2,1", bend);
    assert_drawn("road 2,0 2,3 6,3", "..v^.... ..v^.... ..v^.... ..v^<<<< ..>>>>>> ........");
}

START_TEST(roads_that_meet_make_junctions) {
    const char *tee = "........ <<<<++<< >>>>++>> ....v^.. ....v^.. ....v^..";
    assert_drawn("road 0,1 6,1|road 4,4 4,1", tee);
    assert_drawn("road 4,1 4,4|road 0,1 6,1", tee);
    assert_drawn("road 0,1 4,1 4,4|road 4,1 6,1", tee);
    assert_drawn("road 0,2 6,2|road 3,0 3,4|lights 4,3 on|fill 1,0 1,5 =|road 6,2 0,2",
                 "...v^... ...v^... <=<**<<< >=>**>>> ...v^... ...v^...");
    assert_drawn("road 0,2 6,2|lane 3,0 3,5|lane 6,3 6,5",
                 "...v.... ...v.... <<<+<<<< >>>+>>+> ...v..v. ...v..v.");
}

START_TEST(one_way_lanes_join_up_and_can_be_turned_round) {
    assert_drawn("lane 1,1 5,1 5,4|lane 5,4 1,4 1,1",
                 "........ .>>>>v.. .^...v.. .^...v.. .^<<<<.. ........");
    assert_drawn("lane 0,0 7,0|lane 7,0 0,0",
                 "<<<<<<<< ........ ........ ........ ........ ........");
}

START_TEST(a_drag_is_straightened_and_fitted_to_the_road_it_ends_on) {
    World *world = town_open(field, "");
    town_apply(world, "road 0,1 6,1");
    Polyline course = roadwork_plan(&world->scenario.grid, (Point){3, 5}, (Point){4, 2}, true);
    ck_assert_int_eq(course.count, 2);
    ck_assert_mem_eq(course.corners, ((Point[]){{4, 4}, {4, 1}}), 2 * sizeof(Point));
    town_close(world);
}

START_TEST(actors_come_and_go_even_without_a_section) {
    World *world = town_open(field, "world.wrap=both");
    apply_all(world, "road 0,2 6,2|add car 2,3|add person 0,0|add bus 2,2");
    ASSERT_AT(world, 0, 2, 3);
    ASSERT_AT(world, 1, 0, 0);
    ASSERT_AT(world, 2, 2, 2);
    town_run(world, 5);
    apply_all(world, "remove 2|remove 99|populate people 9|populate cars 500");
    ck_assert_ptr_null(town_vehicle(world, 2));
    ck_assert_int_eq(population_count(world, SECTION_PEOPLE), 9);
    ck_assert_int_eq(population_count(world, SECTION_CARS), 16);
    town_apply(world, "populate cars 3");
    town_run(world, 5);
    ck_assert_int_eq(population_count(world, SECTION_CARS), 3);
    town_apply(world, "erase 0,0 7,5");
    ck_assert_uint_eq(traffic_count(&world->traffic) + crowd_count(&world->crowd), 0);
    ck_assert_int_eq(world->traffic.network.road_cells, 0);
    town_close(world);
}

START_TEST(one_junction_is_timed_and_switched_alone) {
    World *world = town_open("[lights]\ngreen = 10\n[events]\n0 set lights.at-1-1.green_ns 30\n"
                             "20 switch 1,1\n[map]\n.v..v.\n>*>>*>\n.v..v.\n",
                             "");
    const Network *network = &world->traffic.network;
    int own = slot_link(network, network->cell_slots[1]);
    int other = slot_link(network, network->cell_slots[4]);
    town_run(world, 20);
    ck_assert_int_eq(lights_color(&world->traffic, own), LIGHT_GREEN);
    ck_assert_int_eq(lights_color(&world->traffic, other), LIGHT_RED);
    town_run(world, 1);
    ck_assert_int_eq(lights_color(&world->traffic, own), LIGHT_AMBER);
    town_run(world, 1);
    ck_assert_int_eq(lights_color(&world->traffic, own), LIGHT_RED);
    town_close(world);
}

static const char *random_command(RandomStream *random) {
    int values[5];
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        values[i] = (int)random_below(random, i % 2 ? 27 : 44);
    }
    int x = values[0];
    int y = values[1];
    int other_x = values[2] == x ? (x + 5) % 44 : values[2];
    int other_y = values[3] == y ? (y + 5) % 27 : values[3];
    const char *commands[] = {
        formatted("road %d,%d %d,%d %d,%d", x, y, other_x, y, other_x, other_y),
        formatted("lane %d,%d %d,%d", x, y, x, other_y),
        formatted("fill %d,%d %d,%d %c", x, y, x + 1, y + 1, "#=X+*B"[other_x % 6]),
        formatted("erase %d,%d %d,%d", x, y, x + 1, other_y),
        formatted("lights %d,%d on", x, y),
        formatted("switch %d,6", x),
        formatted("add bus %d,%d", x, y),
        formatted("remove %d", x),
        formatted("populate %s %d", y % 2 ? "cars" : "people", 3 * x),
        formatted("set lights.at-8-6.green %d", x + 1),
        formatted("set lights.green_ns %d", x + 1),
    };
    return commands[(size_t)values[4] % COUNT_OF(commands)];
}

START_TEST(after_random_edits_the_state_reads_back_and_goes_on_alike) {
    Error error;
    for (uint64_t seed = 0; seed < 4; seed++) {
        RandomStream random = {seed, 0};
        World *world = town_open("town", "");
        for (int round = 0; round < 10; round++) {
            for (int edit = 0; edit < 4; edit++) {
                town_hurry(world, 2);
                town_apply(world, random_command(&random));
            }
            Buffer rows = {0};
            world_encode(world, &(Encoder){.text = &rows});
            World *copy = town_open("town", "");
            Decoder decoder = {.cursor = buffer_text(&rows)};
            ASSERT_OK(world_decode(copy, &decoder, &error));
            ck_assert(decode_finished(&decoder));
            town_hurry(world, 5);
            town_hurry(copy, 5);
            ck_assert_uint_eq(town_hash(copy), town_hash(world));
            town_close(copy);
            buffer_free(&rows);
        }
        town_close(world);
    }
}

START_TEST(a_line_notices_that_its_stop_goes_and_comes_back) {
    World *world = town_open(
        "[world]\nwrap = x\n[buses]\ncount = 1\nstops = 3,1 7,1\n[map]\n>>>>>>>>>\n...B...B.\n",
        "");
    const Section *buses = scenario_find_section(&world->scenario, SECTION_BUSES, NULL);
    ptrdiff_t fleet = buses - world->scenario.sections.items;
    Point stop = buses->stops.items[0];
    town_apply(world, formatted("paint %d,%d .", stop.x, stop.y));
    ck_assert_int_eq(world->traffic.fleets[fleet].line.stops[0].slot, NONE);
    town_apply(world, formatted("paint %d,%d B", stop.x, stop.y));
    ck_assert_int_ne(world->traffic.fleets[fleet].line.stops[0].slot, NONE);
    town_close(world);
}

START_TEST(bad_commands_say_what_would_be_right) {
    const char *cases[][2] = {{"road 0,0 3,3", "straight across"},
                              {"road 0,0 7,0", "outside the map"},
                              {"lane 0,0 3,0 1,0", "turns at each"},
                              {"add tram 1,1", "like add car"},
                              {"add car 1,1 2", "like add car"},
                              {"fill 0,0 1,1", "like fill"},
                              {"raod 0,0 3,0", "road"},
                              {"set lights.at-9-9.green 3", "no [lights at-9-9]"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ASSERT_CONTAINS(town_refusal(formatted("%s[events]\n1 %s\n", field, cases[i][0]), ""),
                        cases[i][1]);
    }
}

TEST_SUITE("editing", a_drag_that_leaves_a_road_bends_on_free_ground,
           a_road_keeps_right_and_bends_however_it_is_drawn, roads_that_meet_make_junctions,
           the_first_road_brings_the_units_of_traffic,
           one_way_lanes_join_up_and_can_be_turned_round,
           a_drag_is_straightened_and_fitted_to_the_road_it_ends_on,
           actors_come_and_go_even_without_a_section, one_junction_is_timed_and_switched_alone,
           after_random_edits_the_state_reads_back_and_goes_on_alike,
           a_line_notices_that_its_stop_goes_and_comes_back, bad_commands_say_what_would_be_right)
