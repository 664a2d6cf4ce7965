/* Reading and writing the [streets] block. */
#include "support/suite.h"
#include "world/scenario/town_text.h"

static StreetMap *read_map(const char *lines) {
    static Scenario scenario;
    Error error;
    scenario_destroy(&scenario);
    ASSERT_OK(scenario_read(&scenario, "a.town", formatted("[streets]\n%s", lines), &error));
    ck_assert(scenario_is_street_map(&scenario));
    return &scenario.streets;
}

static const char *printed(const StreetMap *map) {
    Buffer text = {0};
    street_map_print(map, &text);
    return kept(text.data);
}

static const StreetNode *node_at(const StreetMap *map, int x, int y) {
    int node = street_map_node_at(map, (MapPoint){10 * x, 10 * y});
    return node < 0 ? NULL : &map->nodes.items[node];
}

START_TEST(streets_meet_where_they_share_a_point) {
    const StreetMap *map = read_map("street 0,50 50,50 100,50 200,50\n"
                                    "street 100,0 100,50 100,90\n"
                                    "street 150,10 150,100\n");
    ck_assert_uint_eq(map->streets.count, 5);
    ck_assert_int_eq(node_at(map, 100, 50)->arm_count, 4);
    ck_assert(!node_at(map, 50, 50) && !node_at(map, 150, 50));
    ck_assert(node_at(map, 0, 50)->at_edge && node_at(map, 150, 100)->at_edge);
    ck_assert(!node_at(map, 100, 90)->at_edge);
    ck_assert(map_points_equal(map->size, (MapPoint){2000, 1000}));
    ck_assert_int_eq(map->streets.items[1].way, -1);
    ck_assert_int_eq(map->streets.items[4].way, -3);
    ck_assert_int_eq(map->streets.items[4].line, 4);
}

START_TEST(words_come_in_any_order) {
    const StreetMap *map = read_map("STREET 0,0 limit=30 Primary 9.25,0 \"No. #1; Ölweg\" lanes=2 "
                                    "oneway layer=-1 # a \"comment\"\n");
    const Street *street = &map->streets.items[0];
    ck_assert_str_eq(street_map_name(map, street->name), "No. #1; Ölweg");
    ck_assert(street->class == ROAD_PRIMARY && street->limit == 30 && street->layer == -1);
    ck_assert(street->lanes == 2 && street->back == 0);
    ck_assert_int_eq(map->points.items[1].x, 93);
}

START_TEST(a_turn_is_named_by_the_next_points_or_the_far_ends) {
    const StreetMap *map = read_map("street 0,50 40,50 100,50\nstreet 100,50 100,20 100,0\n"
                                    "no_turn 40,50 100,50 100,20\nno_turn 100,0 100,50 0,50\n");
    const BannedTurn *turns = map->banned_turns.items;
    ck_assert(turns[0].from == 0 && turns[0].to == 1 && turns[1].from == 1 && turns[1].to == 0);
}

START_TEST(what_is_written_reads_back_the_same) {
    const char *block = "[streets]\n"
                        "source OpenStreetMap # © OpenStreetMap contributors, "
                        "openstreetmap.org/copyright\n"
                        "box -33.9000000,151.1000000,-33.8000000,151.2000000\n"
                        "size 300,200.5\n"
                        "note odd_values 3\n"
                        "\n"
                        "street \"A\" trunk lanes=2 back=3 limit=80 way=7 0,50 100,50 200,50\n"
                        "street service oneway layer=1 buses_only way=-4 100,50 100,120.5\n"
                        "street tertiary roundabout way=8 200,50 220,70 220,30 200,50\n"
                        "lights 100,50\n"
                        "edge 100,120.5\n"
                        "no_turn 0,50 100,50 100,120.5\n"
                        "stop \"B\" 60,55\n"
                        "water 0,0 30,0 30,30\n"
                        "hole 20,5 25,5 25,10\n"
                        "rail layer=2 0,9 300,9\n";
    const StreetMap *map = read_map(strchr(block, '\n') + 1);
    ck_assert_str_eq(printed(map), block);
    MapPoint at;
    ck_assert(street_map_locate(map, -33.82, 151.15, &at));
    ck_assert(map_points_equal(at, (MapPoint){1500, 401}));
    ck_assert(!street_map_locate(map, 33.82, 151.15, &at));
}

START_TEST(comments_stay_by_their_lines) {
    Buffer block = {0};
    buffer_print(&block,
                 "[streets]\nsource OpenStreetMap # credit\n\n"
                 "street \"No #1\" oneway 0,5 9,5\nstreet 0,5 0,7 0,9\nstreet 4,4 6,6 8,8\n");
    street_map_carry_comments("[streets] ; ours\nsource OpenStreetMap # credit\n"
                              "# counted\n\n# on Monday\nstreet 0,5 0,7 0,9 # steep\n"
                              "street \"No #1\" 0,5 9,5 # 1,2\r\nlights 0,5 # gone\n"
                              "street 4,4 8,8 # cut\n# the end\n",
                              &block);
    ck_assert_str_eq(kept(block.data),
                     "[streets] ; ours\nsource OpenStreetMap # credit\n\n"
                     "street \"No #1\" oneway 0,5 9,5 # 1,2\n# counted\n\n# on Monday\n"
                     "street 0,5 0,7 0,9 # steep\nstreet 4,4 6,6 8,8 # cut\n# gone\n# the end\n");
}

START_TEST(a_mistake_is_named_with_its_line) {
    static const char *const mistakes[][2] = {
        {"stret 0,0 5,5", "did you mean 'street'"},
        {"street one-way 0,0 5,5", "did you mean 'oneway'"},
        {"street =2 0,0 5,5", "a street cannot be ''"},
        {"street lanes = 2 0,0 5,5", "lanes needs a number"},
        {"street oneway=yes 0,0 5,5", "takes no value"},
        {"street lanes=7 0,0 5,5", "from 0 to 6"},
        {"street lanes=0 oneway 0,0 5,5", "no lane"},
        {"street 5,5 5,5", "two points"},
        {"street 0,0 5,5,5", "not a point"},
        {"street 0,0 -5,5", "outside the map"},
        {"street 0,0 50001,5", "to 50000,50000"},
        {"street \"Main 0,0 5,5", "closing quote"},
        {"stop 5,5 Main", "double quotes"},
        {"building \"School\" 0,0 5,0 5,5", "only a street or a stop"},
        {"building 0,0 5,0 0,0", "3 points"},
        {"hole 0,0 5,0 5,5", "must follow"},
        {"lights 50,0", "no street has a point at 50,0"},
        {"no_turn 1,1 100,0 0,0", "the point before"},
        {"size 200,200", "above all points"},
        {"box 2,2,1,1", "not a box"},
        {"[cars]", "must come last"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        Scenario scenario;
        Error error;
        const char *text = formatted("[streets]\nstreet 0,0 100,0\n%s\n\n", mistakes[i][0]);
        ck_assert_msg(!scenario_read(&scenario, "a.town", text, &error), "%s", mistakes[i][0]);
        ASSERT_CONTAINS(error_text(&error), "a.town:3: ");
        ASSERT_CONTAINS(error_text(&error), mistakes[i][1]);
        scenario_destroy(&scenario);
    }
}

START_TEST(new_sections_go_above_the_streets) {
    Buffer text = {0};
    Error error;
    buffer_print(&text, "[streets]\nstreet 0,0 9,9 # mine\n");
    ASSERT_OK(town_text_set(&text, SECTION_ZONE, "a", SETTING_WAY, "-1", &error));
    ck_assert_str_eq(kept(text.data), "[zone a]\nway = -1\n\n[streets]\nstreet 0,0 9,9 # mine\n");
}

TEST_SUITE("street text", streets_meet_where_they_share_a_point, words_come_in_any_order,
           a_turn_is_named_by_the_next_points_or_the_far_ends, what_is_written_reads_back_the_same,
           comments_stay_by_their_lines, a_mistake_is_named_with_its_line,
           new_sections_go_above_the_streets)
