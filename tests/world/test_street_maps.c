/* Traffic on streets in their true shape. town_run holds every frame to the laws. */
#include "support/town.h"
#include "world/everyday.h"
#include "world/notes/notes.h"
#include "world/query/cells.h"
#include "world/query/streets.h"
#include "world/query/trips.h"
#include "world/streetmap/demand.h"
#include "world/streetmap/shapes.h"

/* A map of 600 m by 600 m, on which a degree is 1000 m. So "0.3,0.1" is the point 100,300. */
#define STREETS "[streets]\nsize 600,600\nbox 0,0,0.6,0.6\n"
#define CROSSING                                                                                   \
    "street \"High Street\" way=1 0,300 300,300 600,300\n"                                         \
    "street \"Mill Lane\" way=2 300,0 300,300 300,600\n"

static WayInfo way_between(const World *world, Point from, Point to) {
    WayInfo way;
    Error error;
    ASSERT_OK(query_way(world, formatted("%f,%f", 0.6 - from.y / 1000.0, from.x / 1000.0),
                        formatted("%f,%f", 0.6 - to.y / 1000.0, to.x / 1000.0), ROUTING_SHORTEST,
                        &way, NULL, &error));
    return way;
}

/* In meters, or 0 if there is no way. */
static double route(const char *town, const char *options, Point from, Point to) {
    World *world = town_open(town, options);
    double meters = way_between(world, from, to).meters;
    town_close(world);
    return meters;
}

static void assert_flows(World *world, int frames, int longest_wait) {
    town_run(world, frames);
    ck_assert(isnan(town_figure(world, NULL, "gridlock")));
    ck_assert_int_le(world->traffic.longest_wait, longest_wait);
}

/* The number of junctions with three ways in or more, and the last of them. */
static int count_crossings(const World *world, const Junction **last) {
    const Network *network = &world->traffic.network;
    int count = 0;
    for (size_t i = 0; i < network->junctions.count; i++) {
        if (network->junctions.items[i].entry_count >= 3) {
            *last = &network->junctions.items[i];
            count++;
        }
    }
    return count;
}

static Vector place_of(const World *world, int cell) {
    Pose pose = query_cell(world, cell).pose;
    return (Vector){pose.x * 7.5, pose.y * 7.5};
}

/* Of the light that stands nearest to a point. */
static LightColor color_near(const World *world, Vector at) {
    LightColor color = LIGHT_RED;
    double nearest = INFINITY;
    for (LightInfo light = {0}; query_next_light(world, &light);) {
        double distance = vector_distance(place_of(world, light.cell), at);
        color = distance < nearest ? light.color : color;
        nearest = MIN(nearest, distance);
    }
    return color;
}

START_TEST(a_route_is_as_long_as_its_streets_and_takes_the_time_of_their_limit) {
    World *world = town_open(STREETS "street limit=36 20,20 320,420 320,580\n", "");
    WayInfo way = way_between(world, (Point){50, 60}, (Point){320, 540});
    ck_assert_double_eq_tol(way.meters, 450 + 120, 8);
    ck_assert_double_eq_tol(way.seconds, 57, 1);
    ck_assert_double_eq(town_figure(world, NULL, "street_meters"), 500 + 160);
    town_close(world);
    world = town_open("[trips]\nfrom = edge\nto = edge\ncount = 1\nrate = 1\ndawdle = 0\n" STREETS
                      "street oneway limit=36 0,300 600,300\n",
                      "");
    town_run(world, 70);
    ck_assert_double_eq_tol(town_figure(world, NULL, "trips_seconds"), 60, 2);
    town_close(world);
}

/* Two dual carriageways, with the halves of each 10 m or 30 m apart. */
static const char *dual_crossing(int gap, const char *more) {
    int far = 300 + gap;
    return formatted("[trips]\nrate = 0.4\n[buses]\ninflow = 0.004\n" STREETS
                     "street primary oneway lanes=2 600,300 %d,300 300,300 0,300\n"
                     "street primary oneway lanes=2 0,%d 300,%d %d,%d 600,%d\n"
                     "street oneway 300,0 300,300 300,%d 300,600\n"
                     "street oneway %d,600 %d,%d %d,300 %d,0\n%s",
                     far, far, far, far, far, far, far, far, far, far, far, far, more);
}

START_TEST(a_route_keeps_to_the_carriageway_that_its_ends_are_on) {
    const char *town =
        STREETS "street oneway 100,300 300,300 500,300 500,308 300,308 100,308 100,300\n"
                "street 500,300 580,300\n";
    ck_assert_double_eq_tol(route(town, "", (Point){300, 300}, (Point){200, 308}), 508, 20);
    ck_assert_double_eq_tol(route(town, "", (Point){300, 308}, (Point){200, 308}), 100, 8);
}

START_TEST(short_links_within_a_crossing_do_not_jam) {
    World *world = town_open(dual_crossing(10, ""), "");
    const Junction *crossing = NULL;
    ck_assert_int_eq(count_crossings(world, &crossing), 1);
    ck_assert_double_eq(town_figure(world, NULL, "junctions"), 4);
    assert_flows(world, 600, 100);
    ck_assert_double_gt(town_figure(world, NULL, "trips_arrived"), 0.4 * 600 * 0.7);
    town_close(world);
}

START_TEST(one_crossing_has_one_set_of_lights) {
    World *world = town_open(
        dual_crossing(30, "lights 300,300\nlights 330,300\nlights 300,330\nlights 330,330\n"), "");
    const Junction *crossing = NULL;
    ck_assert_int_eq(count_crossings(world, &crossing), 1);
    ck_assert_int_eq(crossing->entry_count, 2 + 2 + 1 + 1);
    int greens = 0;
    for (int frame = 0; frame < 72; frame++) {
        bool east_west = color_near(world, (Vector){280, 330}) == LIGHT_GREEN;
        bool north_south = color_near(world, (Vector){300, 280}) == LIGHT_GREEN;
        ck_assert(east_west == (color_near(world, (Vector){350, 300}) == LIGHT_GREEN));
        ck_assert(north_south == (color_near(world, (Vector){330, 350}) == LIGHT_GREEN));
        ck_assert(!east_west || !north_south);
        greens += east_west + north_south;
        town_run(world, 1);
    }
    ck_assert_int_eq(greens, 60); /* two cycles of two greens, at 15 frames each */
    town_close(world);
}

START_TEST(lights_serve_any_number_of_arms_under_every_control) {
    static const char *const controls[] = {"fixed", "wave", "adaptive", "pressure"};
    for (int arms = 3; arms <= 7; arms++) {
        const char *town = "[trips]\nrate = 0.12\n" STREETS "lights 300,300\n";
        for (int arm = 0; arm < arms; arm++) {
            double angle = 0.4 + 2 * M_PI * arm / arms;
            town = formatted("%sstreet 300,300 %.0f,%.0f\n", town, 300 + 150 * cos(angle),
                             300 + 150 * sin(angle));
        }
        World *world = town_open(town, formatted("lights.control=%s", controls[arms % 4]));
        int green = 0;
        for (LightInfo light = {0}; query_next_light(world, &light);) {
            green += light.color == LIGHT_GREEN;
        }
        ck_assert(arms % 4 == 1 || (green > 0 && green < arms));
        assert_flows(world, 300, 80);
        ck_assert_double_gt(town_figure(world, NULL, "trips_arrived"), 15);
        town_close(world);
    }
}

START_TEST(a_pocket_gets_no_traffic_and_a_note) {
    const char *pocket = "[cars]\ncount = 20\n[streets]\nsize 600,600\n"
                         "street 100,100 500,100 500,300 100,300 100,100\n"
                         "street oneway way=77 500,300 500,500\n";
    World *world = town_open(pocket, "");
    ck_assert(query_street_state(world, 0).driven && !query_street_state(world, 2).driven);
    assert_flows(world, 200, 20);
    ck_assert_double_eq(town_figure(world, NULL, "vehicles"), 20);
    ASSERT_CONTAINS(town_notes(world_add_scenario_notes, world),
                    "200 m of street get no traffic, because no way leads into them or out again, "
                    "such as way 77");
    town_close(world);
}

START_TEST(streets_meet_where_they_share_a_point_and_a_bridge_does_not) {
    const char *bridge = "[trips]\nrate = 0.6\nfrom = edge\nto = edge\ndawdle = 0\n" STREETS
                         "street oneway 0,300 600,300\nstreet oneway layer=1 300,0 300,600\n";
    ck_assert_double_eq_tol(route(STREETS CROSSING, "", (Point){100, 300}, (Point){300, 500}), 400,
                            12);
    ck_assert_double_eq(route(bridge, "", (Point){100, 300}, (Point){300, 500}), 0);
    World *world = town_open(bridge, "");
    assert_flows(world, 200, 1);
    town_close(world);
}

#define RING(word)                                                                                 \
    STREETS "street " word " 300,280 286,286 280,300 286,314 300,320 314,314 320,300 314,286 "     \
            "300,280\nstreet 0,300 280,300\nstreet 320,300 600,300\nstreet 300,0 300,280\n"        \
            "street 300,320 300,600\n"

START_TEST(a_roundabout_is_one_that_the_map_names_and_it_never_locks) {
    const Junction *junction = NULL;
    World *world =
        town_open("[trips]\nrate = 1.5\n[buses]\ninflow = 0.01\n" RING("roundabout"), "");
    ck_assert(count_crossings(world, &junction) == 1 && junction->circular);
    ck_assert_int_eq(junction->size, (int)lround(8 * hypot(14, 6) / 7.5));
    assert_flows(world, 400, 300);
    /* A quarter of the way round to the right, and three quarters to the left. */
    ck_assert_double_eq_tol(way_between(world, (Point){100, 300}, (Point){300, 500}).meters, 390,
                            12);
    ck_assert_double_eq_tol(way_between(world, (Point){100, 300}, (Point){300, 100}).meters, 451,
                            12);
    town_close(world);
    world = town_open(RING("oneway"), "");
    for (size_t i = 0; i < world->traffic.network.junctions.count; i++) {
        ck_assert(!world->traffic.network.junctions.items[i].circular);
    }
    town_close(world);
}

START_TEST(drivers_turn_round_at_dead_ends_and_before_the_edge_and_nowhere_else) {
    World *world = town_open("[cars]\ncount = 8\n" STREETS "street 0,300 300,300 500,300\n"
                             "street 300,100 300,300 300,450 350,500\n",
                             "");
    const Network *network = &world->traffic.network;
    int turns = 0;
    for (size_t i = 0; i < network->paths.count; i++) {
        const Path *path = &network->paths.items[i];
        Vector at = place_of(world, path_slot(network, path, 0));
        turns += path->turn == TURN_BACK;
        ck_assert(path->turn != TURN_BACK || vector_distance(at, (Vector){300, 300}) > 190);
    }
    ck_assert_int_eq(turns, 3 + 1);
    assert_flows(world, 200, 30);
    town_close(world);
}

/* The seconds of trips from west to north, and from east to west. Keeping right, the first cross
 * the way of the second. */
static Vector seconds_of_two_streams(const char *options) {
    World *world = town_open(
        "[place w]\nat = 5,40\n[place e]\nat = 74,40\n[place n]\nat = 40,5\n[place s]\nat = 40,74\n"
        "[trips a]\nfrom = w\nto = n\nrate = 0.12\n[trips b]\nfrom = e\nto = w\nrate = "
        "0.2\n" STREETS "street 20,300 300,300 580,300\nstreet 300,20 300,300 300,580\n",
        options);
    town_run(world, 600);
    Vector seconds = {town_figure(world, NULL, "trips_a_seconds"),
                      town_figure(world, NULL, "trips_b_seconds")};
    town_close(world);
    return seconds;
}

START_TEST(keeping_left_is_the_mirror_image_of_keeping_right) {
    double across = seconds_of_two_streams("").x;
    double to_curb = seconds_of_two_streams("trips.a.to=s").x;
    ck_assert_double_gt(across, to_curb + 1.5);
    ck_assert_double_eq_tol(seconds_of_two_streams("world.drive_on=left").x, to_curb, 1.2);
    ck_assert_double_eq_tol(seconds_of_two_streams("world.drive_on=left trips.a.to=s").x, across,
                            1.2);
    World *world = town_open("[cars]\nat = 10,39\n" STREETS CROSSING, "world.drive_on=left");
    ActorInfo car = query_actor(world, 1, 0);
    ck_assert(place_of(world, car.cell).y < 300 && query_cell(world, car.cell).pose.dx > 0.99);
    town_close(world);
}

START_TEST(a_line_serves_stops_on_short_links_in_dead_ends_and_by_the_edge) {
    World *world =
        town_open("[buses]\ncount = 2\nstops = all\n[trips]\nrate = 0.1\n" STREETS
                  "street lanes=2 back=2 0,300 200,300 227,300 254,300 281,300 308,300 400,300\n"
                  "street 200,300 200,285\nstreet 227,300 227,400\nstreet 254,300 254,200\n"
                  "street 281,300 281,330\nstreet 308,300 308,200\n"
                  "stop 60,291\nstop 240,310\nstop 268,290\nstop 285,320\nstop 312,220\n",
                  "");
    const Line *line = &world->traffic.fleets[1].line;
    ck_assert_int_eq(line->count, 5);
    assert_flows(world, 700, 100);
    for (int stop = 0; stop < line->count; stop++) {
        ck_assert_int_gt(line->stops[stop].last_departure, 300);
    }
    town_close(world);
}

#define BLOCK                                                                                      \
    "street \"High Street\" way=1 0,300 300,300 400,300 600,300\n"                                 \
    "street \"Mill Lane\" way=2 300,100 300,200 300,300\n"                                         \
    "street \"Back Lane\" way=3 400,300 400,200 300,200\n"

START_TEST(a_banned_turn_a_one_way_street_and_a_bus_gate_make_cars_go_round) {
    Point from = {100, 300};
    Point to = {300, 120};
    ck_assert_double_eq_tol(route(STREETS BLOCK, "", from, to), 380, 15);
    ck_assert_double_eq_tol(route(STREETS BLOCK "no_turn 0,300 300,300 300,200\n", "", from, to),
                            580, 20);
    static const char *const words[] = {"oneway", "buses_only"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        const char *town = formatted(
            "[trips]\n[buses]\ncount = 3\n" STREETS "street 0,300 300,300 400,300 600,300\n"
            "street 300,100 300,200 300,250\nstreet %s 300,250 300,252\nstreet 300,252 300,300\n"
            "street 400,300 400,200 300,200\n",
            words[i]);
        ck_assert_double_eq_tol(route(town, "", from, to), 580, 20);
        World *world = town_open(town, "");
        assert_flows(world, 200, 40);
        town_close(world);
    }
}

/* By how many seconds trips from the north are slower than those from the west. */
static double delay_of_north(const char *west, const char *north, const char *zone) {
    World *world =
        town_open(formatted("%s[place w]\nat = 0,40\n[place e]\nat = 78,40\n[place n]\nat = 40,0\n"
                            "[place s]\nat = 40,78\n[trips a]\nfrom = w\nto = e\nrate = 0.17\n"
                            "[trips b]\nfrom = n\nto = s\nrate = 0.17\n" STREETS
                            "street oneway way=1 %s 0,300 300,300 600,300\n"
                            "street oneway way=2 %s 300,0 300,300 300,600\n",
                            zone, west, north),
                  "");
    town_run(world, 600);
    double delay =
        town_figure(world, NULL, "trips_b_seconds") - town_figure(world, NULL, "trips_a_seconds");
    town_close(world);
    return delay;
}

START_TEST(the_higher_class_goes_first_unless_a_zone_says_otherwise) {
    ck_assert_double_gt(delay_of_north("", "", ""), 1); /* the west is on its right */
    ck_assert_double_lt(delay_of_north("", "primary", ""), -1);
    ck_assert_double_gt(delay_of_north("", "primary", "[zone z]\nway = 1\npriority = on\n"), 1);
}

START_TEST(zones_and_places_name_a_street_a_way_or_an_area) {
    static const char *const names[] = {"street = mill lane", "way = 2", "area = 39,30,40,35"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *town = formatted("[zone z]\n%s\nspeed_limit = 72\n[place p]\n%s\n"
                                     "[trips]\nfrom = edge\nto = p\n" STREETS BLOCK,
                                     names[i], names[i]);
        World *world = town_open(town, "");
        ck_assert_double_eq_tol(query_street(world, query_cell_at(world, (Point){40, 33})).limit,
                                72, 0.1);
        ck_assert_double_eq_tol(query_street(world, query_cell_at(world, (Point){9, 40})).limit, 50,
                                0.1);
        const PlaceSlots *place = &world->traffic.places.items[BUILT_IN_PLACES];
        ck_assert_double_eq_tol(place_of(world, place->slots.items[0]).x, 300, 2);
        town_run(world, 150);
        ck_assert_double_gt(town_figure(world, NULL, "trips_arrived"), 4);
        town_close(world);
    }
}

START_TEST(a_street_is_closed_while_the_town_runs_and_a_copy_goes_on_alike) {
    const char *town =
        "[trips]\nrate = 0.3\n[buses]\ncount = 2\n[detector]\nat = 38,33\n" STREETS BLOCK
        "lights 300,300\n";
    World *world = town_open(town, "");
    town_run(world, 200);
    ck_assert_double_gt(town_figure(world, NULL, "detector_count"), 0);
    town_apply(world, "streetzone school 2 40,33 closed on");
    town_apply(world, "set lights.at-40-40.green 9");
    town_apply(world, "add car 10,40");
    ck_assert_double_eq_tol(way_between(world, (Point){100, 300}, (Point){300, 120}).meters, 580,
                            20);
    ck_assert_int_eq(query_signal(world, query_junction_cell_at(world, (Point){40, 40})).green_ns,
                     9);
    town_run(world, 100);
    Totals emptied = world->totals;
    World *copy = town_open(town, "");
    town_check_copy(world, copy);
    town_run(world, 100);
    ck_assert_double_eq(town_figure(world, &emptied, "detector_count"), 0);
    town_apply(world, "unzone school");
    ck_assert_double_eq_tol(way_between(world, (Point){100, 300}, (Point){300, 120}).meters, 380,
                            15);
    town_close(world);
    town_close(copy);
}

START_TEST(a_closure_that_cuts_the_town_leaves_trips_without_a_route) {
    const char *town =
        "[trips]\nrate = 0.2\n[zone z]\nway = 2\nclosed = off\n" STREETS
        "street 20,20 20,580 200,580 200,300 200,20 20,20\nstreet way=2 200,300 400,300\n"
        "street 580,20 580,580 400,580 400,300 400,20 580,20\n";
    World *open = town_open(town, "");
    World *cut = town_open(town, "zone.z.closed=on");
    town_hurry(open, 600);
    town_run(cut, 600);
    ck_assert_double_eq(town_figure(open, NULL, "trips_no_route"), 0);
    /* Half of all trips are for the other half. */
    ck_assert_double_eq_tol(town_figure(cut, NULL, "trips_no_route") /
                                town_figure(cut, NULL, "trips_started"),
                            0.5, 0.12);
    town_close(open);
    town_close(cut);
}

START_TEST(trips_from_anywhere_begin_at_buildings_and_at_the_edge) {
    const char *town = "[trips]\nrate = 0.2\nhead_start = 50\n" STREETS "street 0,300 300,300\n";
    for (int x = 200; x < 280; x += 10) {
        town = formatted("%sbuilding %d,310 %d,310 %d,320 %d,320\n", town, x, x + 8, x + 8, x);
    }
    World *world = town_open(town, "");
    int from_edge = 0;
    for (int frame = 0; frame < 200; frame++) {
        int first_id = world->next_id;
        town_run(world, 1);
        ck_assert(frame > 0 || town_figure(world, NULL, "trips_started") >= 10);
        for (int i = 0; i < query_counts(world, 1).on_map; i++) {
            ActorInfo car = query_actor(world, 1, i);
            Vector at = place_of(world, car.cell);
            ck_assert(car.id < first_id || (at.y > 300 && (at.x < 8 || fabs(at.x - 240) < 42)));
            from_edge += car.id >= first_id && at.x < 8;
        }
    }
    ck_assert(from_edge > 0 && from_edge < town_figure(world, NULL, "trips_started"));
    town_close(world);
}

/* Where the first trips begin and end, by their numbers. */
static void list_trips(const char *words, const char *more, Vector ends[][2], int count) {
    const char *town = formatted("[trips]\nrate = 0.5\n" STREETS
                                 "street %s 100,100 500,100\nstreet %s 0,100 100,100\n"
                                 "street 500,100 500,500 100,500 100,100\nstreet 500,500 600,500\n",
                                 words, strstr(words, "oneway") ? "" : words);
    for (int x = 120; x < 480; x += 10) {
        for (int y = 110; y < 600; y += 400) {
            town = formatted("%sbuilding %d,%d %d,%d %d,%d\n", town, x, y, x + 8, y, x + 8, y + 8);
        }
    }
    World *world = town_open(formatted("%s%s", town, more), "");
    for (int frame = 0; frame < 4 * count; frame++) {
        town_hurry(world, 1);
        const Demand *demand = &world->traffic.fleets[1].demand;
        for (size_t i = 0; i < demand->trips.count; i++) {
            const Trip *trip = demand->trips.items[i].trip;
            if (trip->ticket.number < count && ends[trip->ticket.number][1].y == 0) {
                ends[trip->ticket.number][0] = place_of(world, query_actor(world, 1, (int)i).cell);
                ends[trip->ticket.number][1] = place_of(world, trip->route.goal);
            }
        }
    }
    town_close(world);
}

/* A new street has a little more curb, and a goal must not be too near, so a few may differ. */
START_TEST(an_edited_town_has_the_same_trips) {
    enum { TRIPS = 50 };
    const char *const edits[][2] = {
        {"oneway", ""}, {"lanes=2 back=2", ""}, {"", "street 100,100 500,500\n"}};
    Vector before[TRIPS][2] = {0};
    list_trips("", "", before, TRIPS);
    for (size_t edit = 0; edit < COUNT_OF(edits); edit++) {
        Vector after[TRIPS][2] = {0};
        list_trips(edits[edit][0], edits[edit][1], after, TRIPS);
        int same = 0;
        for (int i = 0; i < TRIPS; i++) {
            same += before[i][1].y > 0 && vector_distance(before[i][0], after[i][0]) < 25 &&
                    vector_distance(before[i][1], after[i][1]) < 25;
        }
        ck_assert_int_ge(same, 0.8 * TRIPS);
    }
}

START_TEST(the_everyday_rate_is_what_a_bottleneck_can_take) {
    const char *town = "[trips]\nrate = 1\n[streets]\nstreet 1000,500 1100,500 1200,500\n"
                       "street 1100,500 1100,400\nlights 1100,500\n";
    for (int y = 100; y <= 900; y += 100) {
        town = formatted("%sstreet 100,%d 1000,%d\nstreet 1200,%d 2100,%d\nstreet 1000,%d 1000,%d\n"
                         "street 1200,%d 1200,%d\n",
                         town, y, y, y, y, y, y + 100, y, y + 100);
    }
    World *world = town_open(formatted("%sbuilding 2200,1100 2190,1100 2190,1090\n", town), "");
    double rate;
    ck_assert(everyday_rate(&world->scenario.streets, false, &rate));
    ck_assert_double_lt(rate, 0.8 * street_map_usual_rate(&world->scenario.streets));
    town_apply(world, formatted("set trips.rate %.3f", rate));
    town_hurry(world, 2000);
    ck_assert_double_lt(town_figure(world, NULL, "stopped_share"), 0.25);
    town_close(world);
}

START_TEST(scripts_drive_cars_and_lights) {
    World *world =
        town_open("[cars]\nat = 10,40\nscript = slow\n[lights]\nscript = ask\n"
                  "[script slow]\ndrive 1\n"
                  "[script ask]\nif queue(red, 3) > 0\nswitch\nelse\nwait\nend\n" STREETS CROSSING
                  "lights 300,300\n",
                  "");
    int id = query_actor(world, 1, 0).id;
    town_run(world, 20);
    ASSERT_AT(world, id, 30, 40);
    ck_assert_int_eq(color_near(world, (Vector){285, 302}), LIGHT_RED);
    town_run(world, 12);
    ck_assert_int_eq(color_near(world, (Vector){285, 302}), LIGHT_GREEN);
    town_close(world);
}

START_TEST(what_does_not_apply_is_refused) {
    static const char *const cases[][2] = {
        {"[people]\ncount = 1\n", "test.town:1: a street map has no people on foot"},
        {"[events]\n3 add person 4,4\n", "test.town:2: a street map has no people on foot"},
        {"[events]\n3 paint 4,4 #\n", "paint paints cells, which a street map does not have"},
        {"[events]\n3 road 1,1 9,1\n", "road paints cells"},
        {"[world]\ncell_meters = 2\n", "test.town:2: cell_meters cannot be chosen"},
        {"[generate]\n", "both [streets] and another map"},
        {"[zone z]\nstreet = Mil Lane\n", "no street named 'Mil Lane'; did you mean 'Mill Lane'"},
        {"[place p]\nway = 9\n", "test.town:2: the map has no street with way=9"},
        {"[detector]\nat = 5,5\n", "not on the road"},
        {"[cars]\nat = 5,5\n", "no street is near"},
        {"[buses]\nstops = 5,5 30,41\n", "the stop at 5,5 is on no route"},
        {"[lights]\nat = 5,5\n", "no junction with lights at 5,5"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ASSERT_CONTAINS(town_refusal(formatted("%s" STREETS CROSSING, cases[i][0]), ""),
                        cases[i][1]);
    }
    ASSERT_CONTAINS(town_refusal("[zone z]\nway = 1\n[generate]\n", ""), "only for a street map");
    const char *star = STREETS;
    for (int arm = 0; arm < 11; arm++) {
        star = formatted("%sstreet 300,300 %d,20\n", star, 50 * arm + 20);
    }
    ASSERT_CONTAINS(town_refusal(star, ""), "too many streets meet at 300,300; the limit is 10");
}

TEST_SUITE("street maps", a_route_is_as_long_as_its_streets_and_takes_the_time_of_their_limit,
           a_route_keeps_to_the_carriageway_that_its_ends_are_on,
           short_links_within_a_crossing_do_not_jam, one_crossing_has_one_set_of_lights,
           lights_serve_any_number_of_arms_under_every_control, a_pocket_gets_no_traffic_and_a_note,
           streets_meet_where_they_share_a_point_and_a_bridge_does_not,
           a_roundabout_is_one_that_the_map_names_and_it_never_locks,
           drivers_turn_round_at_dead_ends_and_before_the_edge_and_nowhere_else,
           keeping_left_is_the_mirror_image_of_keeping_right,
           a_line_serves_stops_on_short_links_in_dead_ends_and_by_the_edge,
           a_banned_turn_a_one_way_street_and_a_bus_gate_make_cars_go_round,
           the_higher_class_goes_first_unless_a_zone_says_otherwise,
           zones_and_places_name_a_street_a_way_or_an_area,
           a_street_is_closed_while_the_town_runs_and_a_copy_goes_on_alike,
           a_closure_that_cuts_the_town_leaves_trips_without_a_route,
           trips_from_anywhere_begin_at_buildings_and_at_the_edge,
           an_edited_town_has_the_same_trips, the_everyday_rate_is_what_a_bottleneck_can_take,
           scripts_drive_cars_and_lights, what_does_not_apply_is_refused)
