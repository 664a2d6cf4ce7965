/* What becomes of small OpenStreetMap files. They are drawn in meters on a square kilometer at the
 * equator, where a degree is 111,319.49 m from west to east and 110,574.28 m from north to south.
 */
#include "base/random.h"
#include "input/osm/osm.h"
#include "support/shell.h"
#include "world/scenario/scenario.h"

#include <math.h>

#define BOUNDS "<bounds minlat='-0.0090437' minlon='0' maxlat='0' maxlon='0.0089832'/>\n"
#define ASSERT_LACKS(text, part) ck_assert_msg(!strstr(text, part), "'%s' is in '%s'", part, text)

static Buffer drawn;
static Scenario town;

/* `tags` is like "highway=primary|name=High Street". */
static void close_with_tags(const char *element, const char *tags) {
    char *rest = kept(strdup(tags));
    for (char *value; (value = text_split(&rest, '|'));) {
        const char *key = text_split(&value, '=');
        buffer_print(&drawn, "<tag k='%s' v='%s'/>", key, value);
    }
    buffer_print(&drawn, "</%s>\n", element);
}

static const char *place(int x, int y) {
    return formatted("lat='%.8f' lon='%.8f'", -y / 110574.28, x / 111319.49);
}

/* A node's id follows from its place, so ways meet where they share a point. */
static int id_at(int x, int y) {
    return (x + 5000) * 10000 + y + 5000;
}

static void node(int x, int y, const char *tags) {
    buffer_print(&drawn, "<node id='%d' %s user='Mapper' uid='4711'>", id_at(x, y), place(x, y));
    close_with_tags("node", tags);
}

/* `points` is like "0,0 100,0". A point "?" is missing from the file, and 5,5' is a second node at
 * that place. */
static void way(int id, const char *points, const char *tags) {
    Buffer refs = {0};
    char *rest = kept(strdup(points));
    for (char *word; *(word = text_word(&rest));) {
        int ref = 1;
        if (*word != '?') {
            int x = (int)strtol(word, &word, 10);
            int y = (int)strtol(word + 1, &word, 10);
            ref = *word ? -id_at(x, y) : id_at(x, y);
            buffer_print(&drawn, "<node id='%d' %s/>\n", ref, place(x, y));
        }
        buffer_print(&refs, "<nd ref='%d'/>", ref);
    }
    buffer_print(&drawn, "<way id='%d' user='Mapper' uid='4711'>%s", id, (char *)kept(refs.data));
    close_with_tags("way", tags);
}

static void restriction(int from, int x, int y, int to, const char *tags) {
    buffer_print(&drawn,
                 "<relation id='%zu'><member type='way' ref='%d' role='from'/><member type='node' "
                 "ref='%d' role='via'/><member type='way' ref='%d' role='to'/>",
                 drawn.length, from, id_at(x, y), to);
    close_with_tags("relation", formatted("type=restriction|%s", tags));
}

/* Of the ways from `first` to `last`; those from `first_inner` on are holes. */
static void multipolygon(int first, int first_inner, int last, const char *tags) {
    buffer_print(&drawn, "<relation id='%zu'>", drawn.length);
    for (int id = first; id <= last; id++) {
        buffer_print(&drawn, "<member type='way' ref='%d' role='%s'/>", id,
                     id < first_inner ? "outer" : "inner");
    }
    close_with_tags("relation", formatted("type=multipolygon|%s", tags));
}

/* The file with all that was drawn, which is then forgotten. */
static const char *file_with(const char *bounds) {
    const char *xml = formatted("<?xml version='1.0' encoding='UTF-8'?>\n<osm version='0.6'>\n%s%s"
                                "</osm>\n",
                                bounds, buffer_text(&drawn));
    buffer_free(&drawn);
    return xml;
}

/* The town's text, which is also read into `town`. */
static const char *converted_from(const char *xml) {
    OsmTown osm = {0};
    Buffer text = {0};
    Error error;
    ASSERT_OK(osm_convert("a.osm", xml, NULL, &osm, &error));
    osm_print_town(&osm, "map.osm", &text);
    street_map_destroy(&osm.map);
    scenario_destroy(&town);
    ASSERT_OK(scenario_read(&town, "a.town", kept(text.data), &error));
    return text.data;
}

static const char *converted(void) {
    return converted_from(file_with(BOUNDS));
}

static int arms_at(int x, int y) {
    int node = street_map_node_at(&town.streets, (MapPoint){10 * x, 10 * y});
    return node < 0 ? 0 : town.streets.nodes.items[node].arm_count;
}

static int count_of(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)); text++) {
        count++;
    }
    return count;
}

/* By the shoelace formula, without the holes. */
static int square_meters(SceneryKind kind) {
    double sum = 0;
    for (size_t i = 0; i < town.streets.scenery.count; i++) {
        const Scenery *area = &town.streets.scenery.items[i];
        const MapPoint *points = &town.streets.points.items[area->shape.first];
        double twice = 0;
        for (int j = 0; area->kind == kind && j < area->shape.count; j++) {
            MapPoint next = points[(j + 1) % area->shape.count];
            twice += (double)points[j].x * next.y - (double)points[j].y * next.x;
        }
        sum += (area->is_hole ? -1 : 1) * fabs(twice) / 200;
    }
    return (int)lround(sum);
}

static void draw_crossing(void) {
    way(1, "0,500 470,500 500,500", "highway=primary");
    way(2, "500,500 520,500 800,500 1000,500", "highway=primary");
    way(3, "500,0 500,485 500,500", "highway=residential");
    way(4, "500,500 500,1000", "highway=residential");
}

START_TEST(tags_become_a_streets_words) {
    static const char *const cases[][2] = {
        {"highway=residential|name=Elm &quot;Old&quot;&#10;Road", "\"Elm 'Old' Road\" residential"},
        {"highway=unclassified|ref=K 7;K 9", "\"K 7\" residential"},
        {"highway=primary|oneway=yes|lanes=3", "primary oneway lanes=3"},
        {"highway=primary_link|oneway=true", "secondary oneway"},
        {"highway=motorway|maxspeed=none", "motorway oneway lanes=2 limit=120"},
        {"highway=motorway_link|oneway=no|maxspeed=60", "trunk limit=60"},
        {"highway=secondary|lanes=4", "secondary lanes=2 back=2"},
        {"highway=secondary|lanes=4|lanes:backward=1", "secondary lanes=3"},
        {"highway=secondary|lanes=3|lanes:both_ways=1", "secondary"},
        {"highway=tertiary|lanes=1|maxspeed=30 mph", "tertiary limit=48"},
        {"highway=tertiary|maxspeed=DE:rural", "tertiary limit=100"},
        {"highway=tertiary|maxspeed:type=GB:nsl_single", "tertiary limit=97"},
        {"highway=tertiary|zone:maxspeed=DE:30", "tertiary limit=30"},
        {"highway=tertiary|source:maxspeed=UK:zone20", "tertiary limit=32"},
        {"highway=residential|addr:country=US", "residential limit=40"},
        {"highway=living_street|maxspeed=walk", "living_street limit=7"},
        {"highway=tertiary|junction=roundabout", "tertiary roundabout"},
        {"highway=tertiary|junction=circular", "tertiary oneway"},
        {"highway=tertiary|bridge=viaduct", "tertiary layer=1"},
        {"highway=tertiary|tunnel=yes|layer=-2", "tertiary layer=-2"},
        {"highway=tertiary|tunnel=building_passage", "tertiary"},
        {"highway=tertiary|access=destination", "tertiary"},
        {"highway=tertiary|access=no|motorcar=yes", "tertiary"},
        {"highway=tertiary|motor_vehicle=no|psv=yes", "tertiary buses_only"},
        {"highway=pedestrian|bus=yes", "living_street limit=10 buses_only"},
        {"highway=service", "service limit=20"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        way(7, "100,100 300,100", cases[i][0]);
        const char *text = converted();
        ASSERT_CONTAINS(text, formatted("\nstreet %s way=7 100,100 300,100\n", cases[i][1]));
        ASSERT_LACKS(text, "odd_values");
    }
    way(7, "100,100 300,100", "highway=primary|oneway=-1");
    ASSERT_CONTAINS(converted(), "oneway way=7 300,100 100,100\n");
}

START_TEST(what_cars_may_not_use_is_a_path) {
    draw_crossing();
    way(5, "800,500 800,600", "highway=residential|access=private");
    way(6, "800,500 800,400", "highway=service|service=driveway");
    way(7, "470,500 470,600", "highway=pedestrian|access=yes");
    way(8, "470,500 470,400", "highway=construction");
    const char *text = converted();
    ck_assert_int_eq(count_of(text, "\nstreet "), 4);
    ck_assert_int_eq(count_of(text, "\nfootway "), 3);
    ASSERT_CONTAINS(text, "note private_streets 2\n");
}

START_TEST(odd_tags_and_missing_nodes_get_a_note) {
    way(1, "100,100 200,100 ? 400,100 500,100",
        "highway=primary|lanes=many|maxspeed=1e99|oneway=maybe|layer=99999999999999999999|=");
    way(2, "? ?", "highway=primary");
    way(3, "700,700", "highway=primary");
    way(4, "100,200 200,200", "highway=hyperloop");
    const char *text = converted();
    ASSERT_CONTAINS(text, "note limits_guessed 1\nnote side_guessed 1\nnote odd_values 1\n"
                          "note missing_nodes 1\n\n"
                          "street primary way=1 100,100 200,100\n"
                          "street primary way=1 400,100 500,100\n"
                          "edge 200,100\nedge 400,100\n");
    Notes *notes = kept(calloc(1, sizeof *notes));
    street_map_add_notes(&town.streets, "a.osm", notes);
    ck_assert_uint_eq(notes->count, 4);
    ck_assert_str_eq(
        message_text(&notes->items[3]),
        "a.osm: streets that end early, because the file lacks some of their points: 1");
}

START_TEST(rules_that_are_left_out_get_a_note) {
    way(1, "100,100 200,100", "highway=primary|oneway=yes|oneway:bus=no|lanes=2");
    way(2, "100,200 200,200", "highway=primary|turn:lanes:forward=left");
    way(3, "100,300 200,300", "highway=primary|lanes:psv=1|motor_vehicle:conditional=no @ 7-8");
    way(4, "100,400 200,400", "highway=primary|busway=no|psv=yes|bicycle:conditional=no @ 7-8");
    node(150, 100, "highway=stop");
    node(150, 200, "highway=give_way");
    node(1500, 200, "highway=stop");
    ASSERT_CONTAINS(converted(), "note lane_rules 3\nnote timed_rules 1\nnote signs 2\n\n"
                                 "street primary oneway way=1 ");
}

START_TEST(streets_connect_and_bridges_do_not) {
    way(1, "0,500 200,500 500,500 900,500", "highway=primary");
    way(2, "200,100 200,500", "highway=residential");
    way(3, "500,100 500,500' 500,900", "highway=residential|bridge=yes");
    way(4, "900,500' 900,900", "highway=residential");
    converted();
    ck_assert_int_eq(arms_at(200, 500), 3);
    ck_assert_int_eq(arms_at(500, 500), 0);
    ck_assert_int_eq(arms_at(900, 500), 2);
}

START_TEST(a_bollard_cuts_a_street_and_a_gate_does_not) {
    way(1, "100,100 200,100 300,100 400,100", "highway=residential");
    node(200, 100, "barrier=bollard");
    node(300, 100, "barrier=gate");
    ASSERT_CONTAINS(converted(),
                    "100,100 199,100\nstreet residential way=1 201,100 300,100 400,100");
}

START_TEST(signals_are_gathered_to_one_for_a_crossing) {
    draw_crossing();
    node(470, 500, "highway=traffic_signals");
    node(520, 500, "highway=traffic_signals");
    node(500, 485, "highway=traffic_signals");
    node(800, 500, "highway=traffic_signals");
    const char *text = converted();
    ck_assert_int_eq(count_of(text, "\nlights "), 1);
    ASSERT_CONTAINS(text, "lights 500,500\n");
    ASSERT_CONTAINS(text, "note lone_signals 1\n");
    ck_assert_uint_eq(town.streets.nodes.count, 5);
}

START_TEST(a_signal_on_a_one_way_street_belongs_to_the_junction_ahead) {
    way(1, "0,500 480,500 485,500 510,500 1000,500", "highway=primary|oneway=yes");
    way(2, "480,0 480,500", "highway=residential");
    way(3, "510,500 510,1000", "highway=residential");
    node(485, 500, "highway=traffic_signals");
    ASSERT_CONTAINS(converted(), "510,1000\nlights 510,500\n");
}

START_TEST(restrictions_ban_turns_and_u_turns) {
    draw_crossing();
    restriction(1, 500, 500, 3, "restriction=no_left_turn");
    restriction(2, 500, 500, 2, "restriction=no_u_turn");
    restriction(3, 500, 500, 4, "restriction=only_straight_on");
    restriction(4, 500, 500, 1, "restriction:hgv=no_left_turn");
    restriction(4, 500, 500, 2, "restriction:conditional=no_right_turn @ (7:00-9:00)");
    restriction(4, 500, 500, 99, "restriction=only_left_turn");
    const char *text = converted();
    ck_assert_str_eq(strstr(text, "no_turn"), "no_turn 470,500 500,500 500,485\n"
                                              "no_turn 520,500 500,500 520,500\n"
                                              "no_turn 500,485 500,500 470,500\n"
                                              "no_turn 500,485 500,500 520,500\n"
                                              "no_turn 500,485 500,500 500,485\n");
    ASSERT_CONTAINS(text, "note restrictions 2\n");

    draw_crossing();
    way(5, "500,500 900,900", "highway=busway");
    restriction(1, 500, 500, 2, "restriction=only_straight_on|except=bicycle;psv");
    text = converted();
    ASSERT_CONTAINS(text, "no_turn 470,500 500,500 500,1000\n");
    ASSERT_LACKS(text, "no_turn 470,500 500,500 900,900\n");
}

START_TEST(only_a_tagged_ring_is_a_roundabout_and_it_tells_the_side) {
    const char *clockwise = "500,480 520,500 500,520 480,500 500,480";
    way(1, clockwise, "highway=primary|oneway=yes");
    const char *text = converted();
    ASSERT_LACKS(text, "roundabout");
    ASSERT_CONTAINS(text, "drive_on = right");
    way(1, clockwise, "highway=primary|junction=roundabout");
    text = converted();
    ASSERT_CONTAINS(text, "drive_on = left");
    ASSERT_LACKS(text, "side_guessed");
    way(1, "500,480 480,500 500,520 520,500 500,480", "highway=primary|junction=roundabout");
    ASSERT_CONTAINS(converted(), "drive_on = right");
}

START_TEST(the_side_follows_from_tags_or_else_the_place) {
    way(1, "0,0 9,9", "highway=primary|driving_side=left");
    ASSERT_CONTAINS(converted(), "drive_on = left");
    way(1, "0,0 9,9", "highway=primary|addr:country=KE|addr:city=Kisumu");
    ASSERT_CONTAINS(converted(), "title = Kisumu\ndrive_on = left");
    static const struct {
        double latitude, longitude;
        const char *side;
    } places[] = {{51.13, 1.31, "left"},   {50.95, 1.85, "right"},  {49.92, 1.08, "right"},
                  {53.35, -6.26, "left"},  {35.68, 139.7, "left"},  {35.18, 129.08, "right"},
                  {43.12, 131.9, "right"}, {-33.87, 151.2, "left"}, {28.61, 77.21, "left"},
                  {13.76, 100.5, "left"},  {11.56, 104.9, "right"}, {-1.29, 36.82, "left"},
                  {-1.95, 30.06, "right"}, {40.71, -74.0, "right"}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        buffer_print(&drawn, "<way id='1'><nd lat='%f' lon='%f'/><nd lat='%f' lon='%f'/>",
                     places[i].latitude, places[i].longitude, places[i].latitude,
                     places[i].longitude + 0.001);
        close_with_tags("way", "highway=primary");
        ASSERT_CONTAINS(converted_from(file_with("")), formatted("drive_on = %s", places[i].side));
    }
}

/* Published lengths of a degree at 60 degrees north: 55,800 m across and 111,412 m down. */
START_TEST(lengths_are_true_far_from_the_equator) {
    const char *xml = "<osm><bounds minlat='59.995' minlon='10' maxlat='60.005' maxlon='10.01'/>"
                      "<way id='1'><nd lat='60' lon='9'/><nd lat='60' lon='11'/>"
                      "<tag k='highway' v='primary'/></way></osm>";
    ASSERT_CONTAINS(converted_from(xml), "size 558,1114.1\n");
}

START_TEST(streets_are_cut_at_the_bounds) {
    way(1, "-100,100 100,300 100,1200 300,1200 300,800", "highway=primary");
    way(2, "2000,0 2000,900", "highway=primary");
    const char *text = converted();
    ASSERT_CONTAINS(text, "way=1 0,200 100,300 100,1000\nstreet primary way=1 300,1000 300,800\n");
    ASSERT_LACKS(text, "way=2");
}

START_TEST(without_bounds_the_streets_that_stick_out_go_on) {
    way(1, "0,500 300,500 500,500 700,500 1000,500", "highway=residential");
    way(2, "300,300 300,500 300,700", "highway=residential");
    way(3, "700,300 700,500 700,700", "highway=residential");
    way(4, "300,300 700,300", "highway=residential");
    way(5, "500,500 500,400", "highway=residential");
    const char *text = converted_from(file_with(""));
    ck_assert_str_eq(strstr(text, "\nedge"),
                     "\nedge 30,230\nedge 1030,230\nedge 330,430\nedge 730,430\n");
}

START_TEST(without_bounds_carriageways_that_end_together_go_on) {
    way(1, "300,300 300,490 300,510 300,700 700,700 700,500 700,300 300,300",
        "highway=residential");
    way(2, "300,490 100,490 0,500", "highway=primary|oneway=yes");
    way(6, "0,500 100,510 300,510", "highway=primary|oneway=yes");
    way(3, "500,400 700,300", "highway=primary|oneway=yes");
    way(4, "500,400 700,500", "highway=primary|oneway=yes");
    way(5, "300,700 200,800 700,700", "highway=residential");
    const char *text = converted_from(file_with(""));
    ck_assert_str_eq(strstr(text, "\nedge"), "\nedge 530,130\nedge 80,225\nedge 80,235\n");
    ck_assert_int_eq(arms_at(80, 225), 1);
}

START_TEST(the_sea_does_not_flood_the_land) {
    static const char *const coasts[][2] = {
        {"600,-50 600,500", "600,500 600,1100"},
        {"600,1100 600,500", "600,500 600,-50"},
        {"600,-50 600,500", "600,1100 600,500"},
        {"? 600,20 600,500", "600,500 600,950 ?"},
    };
    for (size_t i = 0; i < COUNT_OF(coasts); i++) {
        way(1, "100,100 100,900", "highway=primary");
        way(2, coasts[i][0], "natural=coastline");
        way(3, coasts[i][1], "natural=coastline");
        way(4, "800,100 800,200 900,200 900,100 800,100", "natural=coastline");
        converted();
        ck_assert_int_eq(square_meters(SCENERY_WATER), 400 * 1000 - 100 * 100);
    }
    way(1, "200,200 200,300", "highway=primary");
    way(2, "100,100 100,600 600,600 600,100 100,100", "natural=coastline");
    converted();
    ck_assert_int_eq(square_meters(SCENERY_WATER), 1000 * 1000 - 500 * 500);
    way(1, "200,200 200,300", "highway=primary");
    way(2, "600,-50 600,500", "natural=coastline");
    ASSERT_CONTAINS(converted_from(file_with(BOUNDS)), "note broken_areas 1\n");
    ck_assert_int_eq(square_meters(SCENERY_WATER), 0);
}

START_TEST(areas_are_cut_to_the_map_and_keep_their_holes) {
    way(1, "0,900 1000,900", "highway=primary");
    way(2, "-50,400 1050,400", "");
    way(3, "-50,500 1050,500", "");
    way(5, "100,420 200,420 200,440 100,440 100,420", "");
    multipolygon(2, 5, 5, "natural=water"); /* a river whose way 4 is not in the file */
    way(6, "-99,-99 2000,-99 2000,2000 -99,2000 -99,-99", "leisure=park");
    way(7, "900,-100 1100,-100 1100,100 900,100 900,-100", "landuse=forest");
    way(8, "300,-100 300,100 400,100 400,-50 500,-50 500,100 600,100 600,-100 300,-100",
        "natural=wood");
    way(9, "10,10 40,10 40,40 10,40 10,10", "building=yes");
    way(10, "20,20 30,20 30,30 20,30 20,20", "");
    multipolygon(9, 10, 10, "");
    way(11, "3000,0 3100,0 3100,100 3000,0", "natural=water");
    converted();
    ck_assert_int_eq(square_meters(SCENERY_WATER), 1000 * 100 - 100 * 20);
    ck_assert_int_eq(square_meters(SCENERY_GREEN), 1000000);
    ck_assert_int_eq(square_meters(SCENERY_WOOD), 30000);
    ck_assert_int_eq(square_meters(SCENERY_BUILDING), 30 * 30 - 10 * 10);
}

/* Whether a point is inside, by the number of sides to its right. */
static bool encloses(const MapPoint *corners, int count, double x, double y) {
    bool inside = false;
    for (int i = 0; i < count; i++) {
        MapPoint a = corners[i];
        MapPoint b = corners[(i + 1) % count];
        inside ^= (a.y > y) != (b.y > y) && x < a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
    }
    return inside;
}

/* Their corners lie on a coarse grid, so they often touch the border, run along it, or cut the
 * map's corners exactly. */
START_TEST(any_outline_covers_the_same_ground_once_it_is_cut) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        MapPoint corners[7];
        int count = 3 + (int)(seed % 5);
        const char *points = "";
        for (int i = 0; i < count; i++) {
            uint64_t bits = random_mix(10 * seed + (uint64_t)i + 1);
            corners[i] = (MapPoint){(int)(bits % 7) * 250 - 250, (int)(bits / 7 % 7) * 250 - 250};
            points = formatted("%s %d,%d", points, corners[i].x, corners[i].y);
        }
        way(1, "0,900 1000,900", "highway=primary");
        way(2, formatted("%s %d,%d", points, corners[0].x, corners[0].y), "natural=water");
        converted();
        int wrong = 0;
        for (int i = 0; i < 100; i++) {
            MapPoint at = {i % 10 * 100 + 51, i / 10 * 100 + 57}; /* on no possible side */
            bool is_wet = false;
            for (size_t j = 0; j < town.streets.scenery.count; j++) {
                MapShape shape = town.streets.scenery.items[j].shape;
                is_wet ^= encloses(&town.streets.points.items[shape.first], shape.count, 10 * at.x,
                                   10 * at.y);
            }
            wrong += is_wet != encloses(corners, count, at.x, at.y);
        }
        ck_assert_msg(wrong == 0, "%d places are wrong for%s", wrong, points);
    }
}

START_TEST(a_stop_counts_once_and_nothing_personal_is_kept) {
    draw_crossing();
    node(800, 500, "public_transport=stop_position|bus=yes|name=Mill");
    node(800, 505, "highway=bus_stop|name=Mill|note=ask Mapper");
    way(9, "10,10 40,10 40,40 10,10", "building=yes|name=Mapper|source=Mapper");
    const char *text = converted();
    ck_assert_str_eq(strstr(text, "stop "), "stop \"Mill\" 800,505\nbuilding 10,10 40,10 40,40\n");
    ASSERT_LACKS(text, "Mapper");
    ASSERT_LACKS(text, "4711");
    ASSERT_CONTAINS(text, "© OpenStreetMap contributors");
}

START_TEST(what_josm_has_deleted_is_gone) {
    draw_crossing();
    buffer_print(&drawn,
                 "<way id='8' action='delete'><nd ref='%d'/><nd ref='%d'/>"
                 "<tag k='highway' v='trunk'/></way><node id='-2' action='delete' %s>",
                 id_at(0, 500), id_at(500, 0), place(5, 5));
    close_with_tags("node", "highway=bus_stop");
    way(-9, "0,500 500,1000", "highway=tertiary");
    const char *text = converted();
    ck_assert(!strstr(text, "trunk") && !strstr(text, "stop"));
    ASSERT_CONTAINS(text, "street tertiary way=-9 0,500 500,1000\n");
}

START_TEST(it_opens_under_any_name_and_can_be_cropped) {
    draw_crossing();
    write_file("a.osm", file_with(BOUNDS));
    const char *clean = shell_output("gridtown show a.osm");
    static const char *const copies[] = {
        "cp a.osm a && gridtown show a", "cp a.osm a.map && gridtown show a.map",
        "cp a.osm a.osm.txt && gridtown show a.osm.txt",
        "(echo; cat a.osm) | iconv -t UTF-16 > a.xml && gridtown show a.xml",
        "gridtown show a.osm > a.town && gridtown show a.town"};
    for (size_t i = 0; i < COUNT_OF(copies); i++) {
        ck_assert_str_eq(shell_output(copies[i]), clean);
    }
    ASSERT_CONTAINS(shell_output("gridtown show - < a.osm"), strstr(clean, "[streets]"));
    write_file("b.town", "[world]\nmap = a.osm\n");
    ASSERT_CONTAINS(shell_output("gridtown show b.town"), strstr(clean, "[streets]"));
    const char *half = shell_output("gridtown show a.osm --set world.box=-1,0.0053899,1,1");
    ASSERT_CONTAINS(half, "size 400,1000\n");
    ck_assert_str_eq(strstr(half, "\nstreet"), "\nstreet primary way=2 0,500 200,500 400,500\n");
    assert_refused("gridtown show a.osm --set world.box=5,5,6,6", 1, "its streets lie within");
    assert_refused("gridtown show a.town --set world.box=-1,0.005,1,1", 1, "as it is read");
}

START_TEST(bad_files_are_refused_with_advice) {
    draw_crossing();
    write_file("a.osm", file_with(BOUNDS));
    static const char *const cases[][3] = {
        {"head -c 600 a.osm", "b.osm", "is cut off"},
        {"true", "b.osm", "holds no map"},
        {"echo '<html>Too Many Requests</html>'", "b.osm", "holds no map"},
        {"sed 's|</osm>|<remark> runtime error: timed out</remark>&|' a.osm", "b", "is cut off"},
        {"sed '5s/</<</' a.osm", "b.osm", "b.osm:5: the XML is damaged"},
        {"sed 's/primary/\\&a;/' a.osm", "b.osm", "the XML is damaged"},
        {"sed '1a<!DOCTYPE osm [<!ENTITY a \"b\">]>' a.osm", "b.osm", "DOCTYPE or entities"},
        {"grep -v '<node' a.osm", "b.osm", "no street for cars"},
        {"sed '3d; s/lon=.0.00898/lon=\\x271.00898/' a.osm", "b.osm", "more than 50 km"},
        {"printf '\\0\\0\\0\\15\\12\\11OSMHeader'", "b.osm.pbf", "osmium cat"},
        {"echo '{\"elements\": []}'", "b.osm", "[out:xml]"},
        {"dd if=/dev/null of=big.osm bs=1048576 seek=101", "big.osm", "the limit is 100 MiB"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(
            formatted("%s > %s; gridtown show %s", cases[i][0], cases[i][1], cases[i][1]), 1,
            cases[i][2]);
    }
}

TEST_SUITE("osm", tags_become_a_streets_words, what_cars_may_not_use_is_a_path,
           odd_tags_and_missing_nodes_get_a_note, rules_that_are_left_out_get_a_note,
           streets_connect_and_bridges_do_not, a_bollard_cuts_a_street_and_a_gate_does_not,
           signals_are_gathered_to_one_for_a_crossing,
           a_signal_on_a_one_way_street_belongs_to_the_junction_ahead,
           restrictions_ban_turns_and_u_turns,
           only_a_tagged_ring_is_a_roundabout_and_it_tells_the_side,
           the_side_follows_from_tags_or_else_the_place, lengths_are_true_far_from_the_equator,
           streets_are_cut_at_the_bounds, without_bounds_the_streets_that_stick_out_go_on,
           without_bounds_carriageways_that_end_together_go_on, the_sea_does_not_flood_the_land,
           areas_are_cut_to_the_map_and_keep_their_holes,
           any_outline_covers_the_same_ground_once_it_is_cut,
           a_stop_counts_once_and_nothing_personal_is_kept, what_josm_has_deleted_is_gone,
           it_opens_under_any_name_and_can_be_cropped, bad_files_are_refused_with_advice)
