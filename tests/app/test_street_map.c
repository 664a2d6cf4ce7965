/* Looking at a street map, and editing it street by street. */
#include "app/pages/groups/groups_page.h"
#include "app/pages/results/exports.h"
#include "app/pages/results/results.h"
#include "app/pages/results/results_page.h"
#include "app/world/world_scene.h"
#include "run/recording.h"
#include "support/player.h"
#include "support/shell.h"
#include "view/world/actors/actors.h"
#include "world/query/streets.h"

/* From the homes to work, High Street takes 500 m. The way round by Mill Lane is 400 m longer. */
static const char village[] =
    "[place homes]\nat = 6,13\n[place work]\nat = 73,13\n"
    "[trips everyday]\nfrom = homes\nto = work\nrate = 0.1\n"
    "[streets]\nsource OpenStreetMap\nsize 600,400\n"
    "street \"High Street\" primary way=7 0,100 150,100 300,100 450,100 600,100\n"
    "street \"Mill Lane\" way=8 150,100 150,300 300,300 450,300 450,100\n"
    "street \"School Road\" way=9 300,100 300,70\nstreet \"School Road\" way=10 300,20 300,70\n"
    "stop \"Mill\" 200,306\nstop \"Church\" 400,106\n"
    "rail layer=1 230,0 230,200\nrail layer=1 234,0 234,200\nrail layer=1 226,0 226,200\n"
    "building 320,130 400,130 400,200 320,200\nhole 340,150 380,150 380,180 340,180\n"
    "water 0,330 600,330 600,360 0,360\n";

enum { BUSYNESS_SLIDER = 15 }; /* the last in the table of sliders */

static App *app;
static Scene *scene;
static WorldScene *town;

static void open_village(void) {
    write_file("village.town", village);
    app = player_open("village.town", 800, 600);
    scene = app_top(app);
    town = scene->data;
}

/* `x` and `y` are meters. */
static Vec on_screen(float x, float y) {
    player_tick(0);
    return camera_to_screen(&town->map.camera, (Vec){x / 7.5F, y / 7.5F});
}

static void click(float x, float y) {
    player_click_at(on_screen(x, y));
    ck_assert_str_eq(scene->notice->is_error ? scene->notice->text : "", "");
}

static void run(int frames) {
    Error error;
    for (int i = 0; i < frames; i++) {
        ASSERT_OK(scene_step(scene, &error));
    }
    scene->pace = (Pace){.phase = 1};
}

static const char *source(void) {
    Error error;
    Buffer text = {0};
    ASSERT_OK(scene_print_source(scene, &text, &error));
    return kept(text.data);
}

static double meters_between(const char *from, const char *to) {
    WayInfo way;
    Error error;
    ASSERT_OK(query_way(scene_world(scene), from, to, ROUTING_SHORTEST, &way, NULL, &error));
    return way.exists ? way.meters : -1;
}

static void assert_replays(void) {
    Writer out;
    Error error;
    run(60);
    ASSERT_OK(writer_open(&out, "a.run", &error) &&
              recording_write(app->workspace.session, &out, &error) && writer_close(&out, &error));
    ck_assert_str_eq(json_value(shell_output("gridtown a.run --headless --json"), "hash"),
                     formatted("%016llx", (unsigned long long)simulation_hash(scene->simulation)));
    write_file("saved.town", source());
    shell_output("gridtown saved.town --headless --frames 20");
}

static Color color_at(Image image, float x, float y) {
    Canvas cells = camera_canvas(&town->map.camera, &app->ui.canvas);
    Vec pixel = canvas_to_pixel(&cells, (Vec){x / 7.5F, y / 7.5F});
    return image.pixels[(int)pixel.y * image.width + (int)pixel.x];
}

static void take_fewer_seeds(void) {
    player_click(ACTION_PAGE, PAGE_RESULTS);
    player_click(RESULTS_LESS, DIAL_SEEDS);
    player_click(RESULTS_LESS, DIAL_SEEDS);
    player_click(ACTION_CLOSE_PAGE, 0);
}

START_TEST(what_if_we_close_this_street) {
    open_village();
    take_fewer_seeds();
    click(380, 100);
    player_tick(0);
    ASSERT_CONTAINS(app->ui.said, "High Street. Main road · 150 m");
    player_click(STREET_COMPARE, 0);
    player_settle();
    const Comparison *comparison = results_comparison(&app->pages[PAGE_RESULTS]);
    ck_assert_uint_eq(comparison->count, 2);
    ck_assert(((const Results *)app->pages[PAGE_RESULTS].data)->thumbnails[0].from_osm);
    const Quantity *meters = quantities_find(&comparison->quantities, "trips_everyday_meters");
    ck_assert_double_eq_tol(comparison_difference(comparison, meters, 1).value, 400, 30);

    Writer out;
    Error error;
    ASSERT_OK(writer_open(&out, "r.html", &error) &&
              report_export.write(&app->pages[PAGE_RESULTS], &out, &error) &&
              writer_close(&out, &error));
    ASSERT_CONTAINS(read_file("r.html", NULL), "© OpenStreetMap contributors");
    ASSERT_CONTAINS(read_file("r.html", NULL), "High_Street");
    ASSERT_CONTAINS(read_file("r.html", NULL), "the times of the lights are made up");

    /* All 360 cars an hour have moved to Mill Lane. */
    player_click(RESULTS_DIFFERENCE, 1);
    player_tick(0);
    const StreetOverlay *overlay = &town->map.overlays.streets;
    int mill_lane = query_cell_at(scene_world(scene), (Point){30, 40});
    ck_assert_double_eq_tol(overlay->factor * overlay->by_cell[mill_lane].passes, 360, 60);

    /* Opened again, it is the town that is kept already. */
    click(380, 100);
    player_click(STREET_TOGGLE, SETTING_CLOSED);
    click(380, 100);
    player_click(STREET_LIMIT, -1);
    player_click(STREET_COMPARE, 0);
    ck_assert_int_eq(app->workspace.session->project.variant_count, 1);
    assert_replays();
    player_close();
}
END_TEST

START_TEST(a_closure_is_measured_against_the_town_just_before_it) {
    open_village();
    take_fewer_seeds();
    Project *project = &app->workspace.session->project;
    Error error;
    const char *busier = formatted("[trips more]\n%s", scene->simulation->setup.text);
    ASSERT_OK(project_add_variant(project, "Older", busier, &error));
    click(380, 100);
    player_click(STREET_COMPARE, 0);
    player_settle();
    ck_assert_uint_eq(results_comparison(&app->pages[PAGE_RESULTS])->count, 2);
    player_click(RESULTS_LIST, LIST_GROUPS);
    player_click(RESULTS_GROUP, NONE);
    player_click(RESULTS_COMPARE, 0);
    player_settle();
    ck_assert_uint_eq(results_comparison(&app->pages[PAGE_RESULTS])->count, 3);
    ck_assert_str_eq(project->variants[0].name, "Before");
    ck_assert_str_eq(project->variants[1].name, "Older");
    player_close();
}
END_TEST

START_TEST(a_closure_that_cuts_the_town_is_no_gain) {
    open_village();
    take_fewer_seeds();
    click(380, 100);
    player_click(STREET_WHOLE, 1);
    player_click(STREET_COMPARE, 0);
    player_settle();
    const Comparison *comparison = results_comparison(&app->pages[PAGE_RESULTS]);
    ck_assert(!comparison->candidates[0].has_other_trips &&
              comparison->candidates[1].has_other_trips);
    bool is_told = false;
    for (size_t i = 0; i < comparison->notes.count; i++) {
        is_told |=
            strstr(tr_message(&comparison->notes.items[i]), "missing from its times") != NULL;
    }
    ck_assert(is_told);
    player_close();
}
END_TEST

/* Two quarters, and one street between them. */
START_TEST(a_one_way_street_that_cuts_the_town_is_no_gain) {
    write_file("two.town", "[trips]\nrate = 0.1\n[streets]\nsize 900,300\n"
                           "street 20,20 20,280 200,280 200,150 200,20 20,20\n"
                           "street \"Link\" 200,150 700,150 # the only one\n"
                           "street 880,20 880,280 700,280 700,150 700,20 880,20\n");
    app = player_open("two.town", 800, 600);
    scene = app_top(app);
    town = scene->data;
    click(450, 150);
    player_click(STREET_DIRECTION, 1);
    ASSERT_CONTAINS(source(), "200,150 700,150 # the only one\n");
    player_click(STREET_COMPARE, 0);
    player_settle();
    const Comparison *comparison = results_comparison(&app->pages[PAGE_RESULTS]);
    const Quantity *time = quantities_find(&comparison->quantities, "travel_time");
    Message *headline = kept(calloc(1, sizeof *headline));
    ck_assert_double_lt(comparison_difference(comparison, time, 1).value, 0);
    ck_assert_int_eq(comparison_sentence(comparison, time, 0, headline), FINDING_DOUBTFUL);
    ASSERT_CONTAINS(tr_message(headline), "doubtful, since the trips are not the same");
    write_file("cut.town", source());
    ASSERT_CONTAINS(shell("gridtown sweep two.town cut.town --frames 1000 --seeds 10").err,
                    "trips have nearer goals in “cut");
    player_close();
}
END_TEST

START_TEST(rules_are_live_and_undo) {
    open_village();
    run(30);
    uint64_t before = simulation_hash(scene->simulation);
    click(300, 50);
    int street =
        query_cell(scene_world(scene), query_cell_at(scene_world(scene), (Point){40, 10})).street;
    ck_assert_int_eq(scene_world(scene)->scenario.streets.streets.items[street].way, 9);
    player_click(STREET_LIMIT, -1);
    player_click(STREET_LIMIT, -1);
    player_click(STREET_TOGGLE, SETTING_CLOSED);
    StreetInfo rules = query_street_state(scene_world(scene), street).rules;
    ck_assert(rules.closed && scene->simulation->frame == 30);
    ck_assert_double_eq_tol(rules.limit, 30, 0.5);
    for (int i = 0; i < 3; i++) {
        player_click(WORLD_UNDO, 0);
    }
    ck_assert(simulation_hash(scene->simulation) == before);

    /* The two ways of this block run against each other. */
    player_click(STREET_DIRECTION, 1);
    ASSERT_CONTAINS(source(), "lanes=0 way=9 300,100 300,70\n");
    ASSERT_CONTAINS(source(), "oneway way=10 300,20 300,70\n");

    click(150, 200);
    player_click(STREET_WHOLE, 1);
    player_click(STREET_TOGGLE, SETTING_CLOSED);
    ASSERT_CONTAINS(source(), "[zone Mill_Lane]\nstreet = Mill Lane\nclosed = on\n");
    click(450, 200);
    player_click(STREET_TOGGLE, SETTING_CLOSED);
    ASSERT_CONTAINS(source(), "street = Mill Lane\nclosed = off\n");
    assert_replays();
    player_close();
}
END_TEST

START_TEST(streets_are_rebuilt_by_finger) {
    open_village();
    player_use_tablet();
    ck_assert(!player_count(WORLD_TOOL, TOOL_GROUND) && !player_count(WORLD_TOOL, TOOL_ERASER));
    player_click(WORLD_TOOL, TOOL_ROAD);
    click(380, 100);
    player_click(STREET_LANES, 1);
    player_click(STREET_DIRECTION, -1);
    ASSERT_CONTAINS(source(), "primary lanes=0 back=2 way=7 300,100 450,100\n");
    ck_assert_double_eq_tol(meters_between("homes", "work"), 900, 45);
    ck_assert_double_eq_tol(meters_between("work", "homes"), 500, 25);

    /* From the end of School Road across High Street to Mill Lane. */
    player_click(WORLD_BRUSH, BRUSH_LINK);
    player_drag(on_screen(302, 22), on_screen(150, 180));
    ck_assert_double_eq_tol(meters_between("homes", "work"), 900, 45);
    player_drag(on_screen(302, 22), on_screen(150, 180));
    ASSERT_CONTAINS(scene->notice->text, "There is a street already");
    ck_assert_uint_eq(scene_world(scene)->scenario.streets.streets.count, 7 + 2 + 2);

    player_click(WORLD_BRUSH, BRUSH_LIGHTS);
    click(452, 102);
    ASSERT_CONTAINS(source(), "\nlights 450,100\n");
    player_click(WORLD_TOOL, TOOL_INSPECT);
    click(450, 100);
    player_click(WORLD_SWITCH, 0);
    assert_replays();
    player_click(WORLD_TOOL, TOOL_ROAD);
    player_click(WORLD_BRUSH, BRUSH_LIGHTS);
    click(450, 100);
    ck_assert(!query_roads(scene_world(scene)).has_lights);
    for (int i = 0; i < 6; i++) {
        player_click(WORLD_UNDO, 0);
    }
    ck_assert_str_eq(source(), village);
    player_close();
}
END_TEST

START_TEST(a_closure_outlasts_a_new_junction) {
    open_village();
    click(380, 100);
    player_click(STREET_TOGGLE, SETTING_CLOSED);
    player_click(WORLD_TOOL, TOOL_ROAD);
    player_click(WORLD_BRUSH, BRUSH_LINK);
    player_drag(on_screen(410, 100), on_screen(410, 390));
    const World *world = scene_world(scene);
    ck_assert(query_street(world, query_cell_at(world, (Point){45, 13})).closed);
    ck_assert(query_street(world, query_cell_at(world, (Point){57, 13})).closed);
    ck_assert(!query_street(world, query_cell_at(world, (Point){30, 13})).closed);
    ASSERT_CONTAINS(source(), "layer=1 way=-1"); /* it leads over the water */
    player_close();
}
END_TEST

START_TEST(the_side_panel_and_the_trips_tool_work_as_on_a_grid) {
    open_village();
    Rect track = player_find(WORLD_SLIDER, BUSYNESS_SLIDER);
    player_click_at((Vec){track.x + 1, rect_center(track).y});
    ASSERT_CONTAINS(source(), "rate = 0\n");
    player_click(WORLD_TAB, TAB_PLOTS);
    click(220, 302);
    const World *world = scene_world(scene);
    ck_assert_double_eq_tol(road_center(world, town->journal.lane.chosen_cell).y * 7.5, 301.9, 0.3);

    player_click(WORLD_TAB, TAB_ABOUT);
    Color asphalt = color_at(player_settle(), 222, 302);
    player_click(WORLD_TOOL, TOOL_TRIPS);
    player_click(WORLD_BRUSH, CLOSURE_BRUSH);
    player_drag(on_screen(180, 280), on_screen(280, 320));
    player_click(WORLD_TOOL, TOOL_INSPECT);
    ck_assert_uint_ne(color_at(player_settle(), 222, 302), asphalt);
    ck_assert_uint_eq(color_at(player_settle(), 372, 302), asphalt);
    assert_replays();
    player_close();
}
END_TEST

START_TEST(a_bus_line_is_made_by_clicking_stops) {
    open_village();
    player_click(WORLD_TOOL, TOOL_ROAD);
    player_click(WORLD_BRUSH, BRUSH_BUS_LINE);
    click(200, 307);
    click(400, 107);
    click(147, 200);
    const Scenario *scenario = &scene_world(scene)->scenario;
    const Section *line = scenario_find_section(scenario, SECTION_BUSES, NULL);
    ck_assert_int_eq(query_counts(scene_world(scene), (int)(line - scenario->sections.items)).stops,
                     3);
    ck_assert_uint_eq(scenario->streets.stops.count, 3);
    click(147, 200);
    ASSERT_CONTAINS(source(), "stops = 26,40 53,14\n");
    assert_replays();

    /* With both streets leading east, no bus gets back to the mill. */
    player_click(WORLD_BRUSH, BRUSH_STREET);
    click(250, 300);
    player_click(STREET_WHOLE, 1);
    player_click(STREET_DIRECTION, 1);
    ck_assert(!scene->notice->is_error);
    click(100, 100);
    player_click(STREET_WHOLE, 1);
    player_click(STREET_DIRECTION, 1);
    ASSERT_CONTAINS(scene->notice->text, "is on no route");
    player_click(ACTION_PAGE, PAGE_GROUPS);
    ck_assert(player_count(GROUPS_ADD, SECTION_BUSES) && !player_count(GROUPS_ADD, SECTION_PEOPLE));
    player_close();
}
END_TEST

START_TEST(cars_keep_to_their_lane_and_pass_under_a_bridge) {
    open_village();
    Image empty = player_settle();
    ck_assert_uint_eq(color_at(empty, 360, 165), COLOR_GROUND);
    ck_assert_uint_ne(color_at(empty, 330, 165), COLOR_GROUND);
    ck_assert_uint_eq(color_at(empty, 100, 345), COLOR_WATER);
    Color bridge = color_at(empty, 230, 102);
    Color road = color_at(empty, 200, 102);
    int under = 0;
    int beside = 0;
    for (int step = 0; step < 1500 && !(under && beside); step++) {
        run(step % 10 == 0);
        scene->pace.phase = step % 10 / 10.0;
        const World *world = scene_world(scene);
        for (int i = 0; i < query_counts(world, 3).on_map; i++) {
            ActorInfo car = query_actor(world, 3, i);
            Vec at = vehicle_shown_at(world, &car, (float)scene->pace.phase);
            if (fabsf(at.x * 7.5F - 230) < 1.5F) {
                ck_assert_double_eq_tol(at.y * 7.5, 100 + 3.75 / 2, 0.3);
                ck_assert_uint_eq(color_at(player_tick(0), 230, 102), bridge);
                under++;
            } else if (fabsf(at.x * 7.5F - 200) < 1.5F) {
                ck_assert_uint_ne(color_at(player_tick(0), 200, 102), road);
                beside++;
            }
        }
    }
    ck_assert(under && beside);
    player_close();
}
END_TEST

TEST_SUITE("street map", what_if_we_close_this_street,
           a_closure_is_measured_against_the_town_just_before_it,
           a_one_way_street_that_cuts_the_town_is_no_gain, a_closure_that_cuts_the_town_is_no_gain,
           rules_are_live_and_undo, streets_are_rebuilt_by_finger,
           a_closure_outlasts_a_new_junction, the_side_panel_and_the_trips_tool_work_as_on_a_grid,
           a_bus_line_is_made_by_clicking_stops, cars_keep_to_their_lane_and_pass_under_a_bridge)
