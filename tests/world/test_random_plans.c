/* Seeded random street plans, on which town_run checks its laws in every frame. */
#include "support/town.h"
#include "world/query/trips.h"

#include <stdlib.h>

enum { SIDE = 48, MAX_STREETS = 5 };

typedef struct Strip {
    int start;
    int backward, forward; /* lanes: west or south, then east or north */
} Strip;

typedef struct Plan {
    RandomStream random;
    char cells[SIDE][SIDE + 1];
    int size[2]; /* across and down */
    Strip streets[2][MAX_STREETS];
    int counts[2];
} Plan;

static int below(Plan *plan, int count) {
    return (int)random_below(&plan->random, (uint64_t)count);
}

static int width_of(Strip street) {
    return street.backward + street.forward;
}

/* Gaps of one or two cells make junctions closer than a bus is long. */
static void choose_streets(Plan *plan, int axis) {
    static const int lanes[][2] = {{1, 1}, {1, 1}, {1, 1}, {1, 0}, {0, 1},
                                   {2, 0}, {0, 2}, {2, 2}, {1, 2}};
    static const int gaps[] = {1, 2, 3, 4, 5, 6, 8, 8};
    int position = 0;
    plan->counts[axis] = 2 + below(plan, 3);
    for (int i = 0; i < plan->counts[axis]; i++) {
        const int *kind = lanes[below(plan, COUNT_OF(lanes))];
        position += i ? gaps[below(plan, COUNT_OF(gaps))] : 5;
        plan->streets[axis][i] = (Strip){position, kind[0], kind[1]};
        position += kind[0] + kind[1];
    }
    plan->size[axis] = MIN(position + 3, SIDE);
}

/* `across` is measured over the street and `along` along it. Axis 0 has the north-south streets. */
static char *cell_of(Plan *plan, int axis, int across, int along) {
    return axis == 0 ? &plan->cells[along][across] : &plan->cells[across][along];
}

static void draw_street(Plan *plan, int axis, Strip street) {
    const Strip *others = plan->streets[1 - axis];
    int missing = below(plan, 2 * plan->counts[1 - axis]);
    for (int along = 0, segment = 0; along < plan->size[1 - axis]; along++) {
        segment += segment < plan->counts[1 - axis] && along == others[segment].start;
        bool zebra = below(plan, 12) == 0;
        bool left_out = segment == missing && segment > 0 && segment < plan->counts[1 - axis];
        for (int lane = 0; lane < width_of(street) && !left_out; lane++) {
            char arrow = (axis == 0 ? "v^" : "<>")[lane >= street.backward];
            *cell_of(plan, axis, street.start + lane, along) = (char)(zebra ? '=' : arrow);
        }
    }
}

static void draw_junctions(Plan *plan) {
    for (int i = 0; i < plan->counts[0] * plan->counts[1]; i++) {
        Strip avenue = plan->streets[0][i % plan->counts[0]];
        Strip street = plan->streets[1][i / plan->counts[0]];
        char letter = below(plan, 2) ? '+' : '*';
        for (int j = 0; j < width_of(avenue) * width_of(street); j++) {
            plan->cells[street.start + j / width_of(avenue)][avenue.start + j % width_of(avenue)] =
                letter;
        }
    }
}

static void print_street_rules(Plan *plan, Buffer *text) {
    static const char *const rules[] = {"speed_limit = 8", "speed_limit = 30", "speed_limit = 50",
                                        "priority = on",   "priority = on",    "closed = on",
                                        "buses_only = on"};
    for (int i = 0; i < 4; i++) {
        Area map = {{0, 0}, {plan->size[0] - 1, plan->size[1] - 1}};
        Point from = chance_point(map, &plan->random);
        Point to = chance_point(map, &plan->random);
        to.y = below(plan, 2) ? to.y : MIN(from.y + 1, map.high.y);
        buffer_print(text, "[zone z%d]\narea = %d,%d,%d,%d\n", i, from.x, from.y, to.x, to.y);
        buffer_print(text, "%s\n", rules[below(plan, COUNT_OF(rules))]);
    }
    buffer_print(text, "[lights arrows]\ngreen_left = %d\n", 3 * below(plan, 3));
    buffer_print(text, "[events]\n40 set zone.z0.closed on\n60 set zone.z1.speed_limit 15\n");
}

static void print_trips(Plan *plan, bool open, Buffer *text) {
    Area map = {{0, 0}, {plan->size[0] - 1, plan->size[1] - 1}};
    Point home = chance_point(map, &plan->random);
    Point shop = chance_point(map, &plan->random);
    buffer_print(text, "[place home]\nat = %d,%d\n", home.x, home.y);
    buffer_print(text, "[place shop]\narea = %d,%d,%d,%d\n", shop.x, shop.y,
                 MIN(shop.x + 3, map.high.x), MIN(shop.y + 1, map.high.y));
    buffer_print(text,
                 "[trips errands]\nfrom = home\nto = shop\nthen = %s\nrate = 0.05\ncount = 15\n",
                 open ? "edge" : "home");
    buffer_print(text, "halt = %d\n", 4 * below(plan, 4));
    buffer_print(text, "routing = %s\n", below(plan, 3) ? "quickest" : "shortest");
    buffer_print(text, "[trips]\nfrom = %s\nrate = 0.2\ncount = 60\n", open ? "edge" : "anywhere");
    buffer_print(text, "max_speed = %d\n", 1 + below(plan, 5));
}

static const char *random_scenario(int seed) {
    static const char *const controls[] = {"fixed", "wave", "adaptive", "pressure"};
    Plan plan = {.random = {(uint64_t)seed, 0}};
    memset(plan.cells, '.', sizeof plan.cells);
    choose_streets(&plan, 0);
    choose_streets(&plan, 1);
    for (int i = 0; i < plan.counts[0] + plan.counts[1]; i++) {
        int axis = i >= plan.counts[0];
        draw_street(&plan, axis, plan.streets[axis][i - axis * plan.counts[0]]);
    }
    draw_junctions(&plan);
    bool open = below(&plan, 4) == 0;
    Buffer text = {0};
    buffer_print(&text, "[world]\nseed = %d\nwrap = %s\n", seed, open ? "none" : "both");
    buffer_print(&text, "[cars]\ndensity = 0.%02d\ninflow = %s\n", 5 + below(&plan, 45),
                 open ? "0.2" : "0");
    buffer_print(&text, "max_speed = %d\n", 1 + below(&plan, 5));
    buffer_print(&text, "turn = 0.%d\n", below(&plan, 8));
    buffer_print(&text, "[buses]\nstops = all\ncount = 3\nlength = %d\ninflow = %s\n",
                 2 + below(&plan, 3), open ? "0.02" : "0");
    buffer_print(&text, "[lights]\ncontrol = %s\n", controls[below(&plan, COUNT_OF(controls))]);
    buffer_print(&text, "green = %d\n", 3 + below(&plan, 20));
    buffer_print(&text, "[people strollers]\ncount = 8\n[people]\ncount = 4\nbehavior = "
                        "follow\nfollows = strollers\n"
                        "[people east]\ncount = 3\nbehavior = walk\n[people west]\ncount = "
                        "3\nbehavior = walk\ndirection = west\n");
    if (seed % 2) {
        print_street_rules(&plan, &text);
    }
    if (seed % 4 >= 2) {
        print_trips(&plan, open, &text);
    }
    buffer_print(&text, "[map]\n");
    /* Shifted, so that the wrap may run through a junction. */
    int shift_x = open ? 0 : below(&plan, plan.size[0]);
    int shift_y = open ? 0 : below(&plan, plan.size[1]);
    for (int y = 0; y < plan.size[1]; y++) {
        const char *row = plan.cells[(y + shift_y) % plan.size[1]];
        buffer_print(&text, "%.*s%.*s\n", plan.size[0] - shift_x, row + shift_x, shift_x, row);
    }
    Error error;
    return kept(buffer_take(&text, &error));
}

/* Only a lane that no junction feeds may hold drivers for good: before a barrier, or where every
 * way on is closed to one of them. */
static bool leads_into_closure(const Traffic *traffic, int number) {
    const Link *link = &traffic->network.links.items[number];
    if (!traffic->zones.links || link->from != NONE) {
        return false;
    }
    int banned = link->path_count > 0 ? USER_CAR | USER_BUS : 0;
    for (int i = 0; i < link->path_count; i++) {
        banned &= traffic->zones.banned[link->first_path + i];
    }
    return banned || traffic->zones.links[number].barriers;
}

/* Closures can pack all traffic into a few streets, in which the gaps never add up to a bus. */
static bool has_only_full_exits(const Traffic *traffic, int number) {
    const Link *link = &traffic->network.links.items[number];
    const Vehicle *first = NULL;
    RoadUser user = USER_CAR;
    for (size_t i = 0; i < traffic->scenario->sections.count; i++) {
        for (size_t j = 0; j < traffic->fleets[i].vehicles.count; j++) {
            const Vehicle *vehicle = vehicles_open(&traffic->fleets[i].vehicles, j);
            if (vehicle->slot == link_last(link)) {
                first = vehicle;
                user = road_user(&traffic->scenario->sections.items[i]);
            }
        }
    }
    for (int path = link->first_path; first && path < link->first_path + link->path_count; path++) {
        if (zones_allow_path(&traffic->zones, path, user) &&
            traffic_has_room(traffic, traffic->network.paths.items[path].exit, first->length)) {
            return false;
        }
    }
    return first && link->path_count > 0;
}

static bool is_squeezed_by_closures(const Traffic *traffic, int link) {
    return leads_into_closure(traffic, link) ||
           (traffic->zones.links && has_only_full_exits(traffic, link));
}

/* It leaves out the vehicles on the links that are `excused`, unless that is NULL. */
static int longest_standing(const World *world, bool (*excused)(const Traffic *, int link)) {
    int longest = 0;
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        for (size_t j = 0; j < world->traffic.fleets[i].vehicles.count; j++) {
            const Vehicle *vehicle = vehicles_open(&world->traffic.fleets[i].vehicles, j);
            if (vehicle->standing > longest &&
                !(excused && excused(&world->traffic, vehicle->link))) {
                longest = vehicle->standing;
            }
        }
    }
    return longest;
}

START_TEST(nobody_stands_for_ever_unless_gridlock_is_reported) {
    int tried = 0;
    for (int seed = 0; seed < how_many_towns(60); seed++) {
        const char *text = random_scenario(seed);
        if (*town_refusal(text, "")) {
            continue;
        }
        World *world = town_open(text, "");
        town_run(world, 600);
        town_hurry(world, 1900);
        bool reported = world->traffic.gridlock != NEVER;
        int standing = longest_standing(world, reported ? NULL : is_squeezed_by_closures);
        ck_assert_msg(reported || standing < 1500, "someone has stood for %d frames in\n%s",
                      standing, text);
        ck_assert_msg(!reported || standing >= world->now.frame - world->traffic.gridlock - 1,
                      "the gridlock of frame %ld did not last in\n%s",
                      (long)world->traffic.gridlock, text);
        town_close(world);
        tried++;
    }
    ck_assert_int_gt(tried, how_many_towns(60) / 2);
}

START_TEST(light_traffic_finds_its_way_round_any_closure) {
    for (int seed = 1; seed < how_many_towns(40); seed += 2) {
        const char *text = random_scenario(seed);
        static const char few[] = "cars.count=4 buses.count=1 people.count=0";
        if (strstr(text, "wrap = none") || *town_refusal(text, few)) {
            continue;
        }
        World *world = town_open(text, few);
        town_hurry(world, 100);
        town_apply(world, "set zone.z0.closed on");
        town_apply(world, "set zone.z2.buses_only on");
        town_hurry(world, 1000);
        ck_assert_msg(longest_standing(world, NULL) < 400 || world->traffic.gridlock != NEVER,
                      "someone is stuck in\n%s", text);
        town_close(world);
    }
}

START_TEST(on_empty_streets_every_trip_comes_to_an_end) {
    static const char alone[] =
        "cars.count=0 cars.inflow=0 buses.count=0 buses.inflow=0 people.count=0 trips.count=12";
    for (int seed = 2; seed < how_many_towns(60); seed += 4) {
        const char *text = random_scenario(seed);
        if (*town_refusal(text, alone)) {
            continue;
        }
        World *world = town_open(text, alone);
        town_run(world, 200);
        town_hurry(world, 2000);
        /* Those that halt where no way leads home drive about for ever. */
        int64_t lost = 0;
        for (int i = 0; i < (int)world->scenario.sections.count; i++) {
            lost += world->scenario.sections.items[i].kind == SECTION_TRIPS
                        ? query_trips(world, i).lost
                        : 0;
        }
        ck_assert_msg(town_figure(world, NULL, "trips_under_way") == (double)lost,
                      "a trip does not end in\n%s", text);
        town_close(world);
    }
}
END_TEST

START_TEST(a_world_that_is_painted_at_random_keeps_its_laws_and_can_be_restored) {
    static const char letters[] = "><^v><^v+*=.#X";
    for (int seed = 0; seed < how_many_towns(30); seed++) {
        const char *text = random_scenario(seed);
        if (*town_refusal(text, "")) {
            continue;
        }
        World *world = town_open(text, "");
        RandomStream random = {(uint64_t)seed, 0};
        for (int round = 0; round < 25; round++) {
            Point at =
                grid_point(&world->scenario.grid,
                           (int)random_below(&random, (uint64_t)grid_size(&world->scenario.grid)));
            town_apply(world, formatted("paint %d,%d %c", at.x, at.y,
                                        letters[random_below(&random, sizeof letters - 1)]));
            World *copy = town_open(text, "");
            town_restore(copy, world);
            /* The laws compare two frames on one map. */
            (world->waiting_strokes.count ? town_hurry : town_run)(world, 9);
            town_hurry(copy, 9);
            ck_assert_msg(town_hash(copy) == town_hash(world),
                          "the copy differs at frame %ld of\n%s", (long)world->now.frame, text);
            town_close(copy);
        }
        town_close(world);
    }
}

/* Half of the plans get trips, and half of those zones too. */
static const char *scenario_with_trips(int seed) {
    static const char trips[] =
        "[place a]\narea = 2,3,9,8\n[place b]\nat = 10,1\n"
        "[trips errands]\nfrom = anywhere\nto = anywhere\nrate = 0.1\n"
        "[trips parents]\nfrom = a\nto = b\nhalt = 4\nthen = a\nrate = 0.05\n";
    return formatted("%s%s", seed % 4 == 1 || seed % 4 == 2 ? trips : "", random_scenario(seed));
}

static int mirrored_cell(const Grid *grid, int cell) {
    Point at = grid_point(grid, cell);
    return grid_cell(grid, (Point){grid->width - 1 - at.x, at.y});
}

/* The town with east and west swapped, and without people, who keep right everywhere. */
static World *open_without_people(const char *text, bool mirrored) {
    Scenario scenario;
    Error error;
    ASSERT_OK(scenario_read(&scenario, "test.town", text, &error) &&
              scenario_override(&scenario, "people.count=0", &error));
    if (mirrored) {
        grid_mirror(&scenario.grid);
        for (size_t i = 0; i < scenario.sections.count; i++) {
            Section *section = &scenario.sections.items[i];
            int last = scenario.grid.width - 1;
            section->at.x = last - section->at.x;
            section->area =
                area_between((Point){last - section->area.low.x, section->area.low.y},
                             (Point){last - section->area.high.x, section->area.high.y});
        }
        ASSERT_OK(scenario_override(&scenario, "world.drive_on=left", &error) &&
                  scenario_override(&scenario, "lights.direction=west", &error));
    } else {
        ASSERT_OK(scenario_override(&scenario, "world.drive_on=right", &error));
    }
    World *world = kept(calloc(1, sizeof(World)));
    ASSERT_OK(scenario_finish(&scenario, &error) &&
              world_create(world, &scenario, scenario_world(&scenario)->seed, &error));
    return world;
}

static bool is_mirror_image(const World *right, const World *left) {
    const Grid *grid = &right->scenario.grid;
    bool same = memcmp(&right->totals, &left->totals, sizeof(Totals)) == 0;
    for (int i = 0; same && i < (int)right->scenario.sections.count; i++) {
        same = query_counts(right, i).on_map == query_counts(left, i).on_map;
        for (int j = 0; same && j < query_counts(right, i).on_map; j++) {
            ActorInfo a = query_actor(right, i, j);
            ActorInfo b = query_actor(left, i, j);
            same =
                a.id == b.id && grid_cell(grid, a.at) == mirrored_cell(grid, grid_cell(grid, b.at));
        }
    }
    for (LightInfo a = {0}, b = {0}; same && query_next_light(right, &a);) {
        same = query_next_light(left, &b) && a.id == b.id && a.color == b.color &&
               a.cell == mirrored_cell(grid, b.cell);
    }
    return same;
}

/* Carries out a random edit with cells near `near`, and its mirror image in `left` if there is one.
 */
static void edit_at_random(World *world, World *left, Point near, RandomStream *random) {
    static const char *const edits[][2] = {{"paint %d,%d >", "paint %d,%d <"},
                                           {"paint %d,%d <", "paint %d,%d >"},
                                           {"paint %d,%d v", NULL},
                                           {"paint %d,%d =", NULL},
                                           {"paint %d,%d +", NULL},
                                           {"paint %d,%d B", NULL},
                                           {"paint %d,%d .", NULL},
                                           {"lights %d,%d on", NULL},
                                           {"add car %d,%d", NULL},
                                           {"erase %d,%d %d,%d", NULL},
                                           {"erase %d,%d %d,%d", NULL},
                                           {"fill %d,%d %d,%d =", NULL},
                                           {"lane %d,%d %d,%d", NULL},
                                           {"road %d,%d %d,%d", NULL},
                                           {"road %d,%d %d,%d", NULL},
                                           {"roundabout %d,%d", NULL}};
    const char *const *edit = edits[random_below(random, COUNT_OF(edits))];
    const Grid *grid = &world->scenario.grid;
    Point from = chance_point(area_grown((Area){near, near}, 12), random);
    from = (Point){(from.x + 12 * grid->width) % grid->width,
                   (from.y + 12 * grid->height) % grid->height};
    Point to = point_moved(from, (Direction)random_below(random, STRAIGHT_DIRECTIONS),
                           1 + (int)random_below(random, 9));
    int last = grid->width - 1 - (edit[0][0] == 'r'); /* those name the left of two columns */
    Command command;
    Error error;
    if (command_parse(formatted(edit[0], from.x, from.y, to.x, to.y), &command, &error) &&
        command_check(&command, &world->scenario, &error)) {
        ASSERT_OK(world_apply(world, &command, &error));
        if (left) {
            town_apply(left,
                       formatted(edit[edit[1] != NULL], last - from.x, from.y, last - to.x, to.y));
        }
    }
}

START_TEST(a_mirrored_plan_takes_the_mirrored_course) {
    for (int seed = 0; seed < how_many_towns(25); seed++) {
        const char *text = scenario_with_trips(seed);
        if (*town_refusal(text, "")) {
            continue;
        }
        World *right = open_without_people(text, false);
        World *left = open_without_people(text, true);
        RandomStream random = {(uint64_t)seed, 0};
        for (int frame = 0; frame < 300; frame++) {
            if (!is_mirror_image(right, left)) {
                ck_abort_msg("the two differ at frame %d of\n%s", frame, text);
            }
            if (frame >= 100 && frame % 10 == 0) {
                edit_at_random(right, left, (Point){12, 12}, &random);
            }
            town_hurry(right, 1);
            (frame < 100 ? town_run : town_hurry)(left, 1);
        }
        town_close(right);
        town_close(left);
    }
}

/* The plan repeated, until the map is much larger than what one edit reaches. */
static const char *tiled(const char *text) {
    enum { WANTED = 140 };
    const char *map = strstr(text, "[map]\n") + strlen("[map]\n");
    int width = (int)strcspn(map, "\n");
    Buffer large = {0};
    buffer_append(&large, text, (size_t)(map - text));
    for (int rows = 0; rows < WANTED;) {
        for (const char *row = map; *row; row += width + 1, rows++) {
            for (int x = 0; x < WANTED; x += width) {
                buffer_append(&large, row, (size_t)width);
            }
            buffer_append(&large, "\n", 1);
        }
    }
    Error error;
    return kept(buffer_take(&large, &error));
}

static uint64_t network_hash(const Network *network, size_t cells) {
    Encoder all = {0};
    encode_text(&all, "headings", (const char *)network->headings, cells);
    encode_text(&all, "entrances", (const char *)network->entrances, cells);
    encode_text(&all, "cells", (const char *)network->cell_slots, cells * sizeof(int));
    encode_text(&all, "slots", (const char *)network->slots.items,
                network->slots.count * sizeof(Slot));
    encode_text(&all, "steps", (const char *)network->steps.items,
                network->steps.count * sizeof(PathStep));
    encode_text(&all, "flaws", (const char *)network->flaws.items,
                network->flaws.count * sizeof(Flaw));
    ENCODE(&all, "network", network->road_cells, network->has_parallel, network->has_lights);
    for (size_t i = 0; i < network->links.count; i++) {
        Link a = network->links.items[i];
        ENCODE(&all, "link", a.first, a.length, a.from, a.to, a.first_path, a.path_count,
               a.usual_paths, a.end, a.heading, a.goes_straight, a.has_parallel);
    }
    for (size_t i = 0; i < network->paths.count; i++) {
        Path a = network->paths.items[i];
        ENCODE(&all, "path", a.entry, a.exit, a.first, a.length, a.turn, a.circular, a.merges);
    }
    return all.hash;
}

START_TEST(a_patched_network_is_the_one_that_is_built_afresh) {
    for (int seed = 0; seed < how_many_towns(3); seed++) {
        const char *text = tiled(scenario_with_trips(seed));
        const char *side = seed % 3 ? "" : "world.drive_on=left";
        if (*town_refusal(text, side)) {
            continue;
        }
        World *world = town_open(text, side);
        World *afresh = town_open(text, side);
        const Grid *grid = &world->scenario.grid;
        size_t cells = (size_t)grid_size(grid);
        RandomStream random = {(uint64_t)seed, 0};
        Point near = seed % 2 ? (Point){0, 0} : chance_point(grid_area(grid), &random);
        for (int round = 0; round < 12; round++) {
            edit_at_random(world, NULL, near, &random);
            town_restore(afresh, world);
            ck_assert_msg(network_hash(&world->traffic.network, cells) ==
                              network_hash(&afresh->traffic.network, cells),
                          "the networks differ after edit %d of plan %d", round, seed);
            town_hurry(world, 4);
            town_hurry(afresh, 4);
            ck_assert_msg(town_hash(afresh) == town_hash(world),
                          "the courses differ after edit %d of plan %d", round, seed);
        }
        town_close(world);
        town_close(afresh);
    }
}

TEST_SUITE("random plans", nobody_stands_for_ever_unless_gridlock_is_reported,
           on_empty_streets_every_trip_comes_to_an_end,
           light_traffic_finds_its_way_round_any_closure,
           a_world_that_is_painted_at_random_keeps_its_laws_and_can_be_restored,
           a_mirrored_plan_takes_the_mirrored_course,
           a_patched_network_is_the_one_that_is_built_afresh)
