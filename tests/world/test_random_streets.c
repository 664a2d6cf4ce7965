/* Street maps that are drawn by chance, with all that real ones have and in worse mixtures.
 * PLANS=1000 hunts for one that breaks a law. */
#include "support/town.h"
#include "world/everyday.h"
#include "world/streetmap/demand.h"
#include "world/streetmap/shapes.h"

enum { SIDE = 6 };

/* Rows and columns that lie 6 m to 125 m apart, each node a little off. */
typedef struct Lattice {
    Point nodes[SIDE][SIDE];
    Point size;
} Lattice;

static Lattice draw_lattice(RandomStream *random) {
    int lines[2][SIDE + 1];
    for (int axis = 0; axis < 2; axis++) {
        for (int i = 0, at = 0; i <= SIDE; i++) {
            at += i % SIDE && draw_below(random, 3) == 0 ? 6 + draw_below(random, 25)
                                                         : 45 + draw_below(random, 80);
            lines[axis][i] = at;
        }
    }
    Lattice lattice = {.size = {lines[0][SIDE], lines[1][SIDE]}};
    for (int i = 0; i < SIDE * SIDE; i++) {
        lattice.nodes[i / SIDE][i % SIDE] = (Point){lines[0][i % SIDE] + draw_below(random, 5),
                                                    lines[1][i / SIDE] + draw_below(random, 5)};
    }
    return lattice;
}

static void print_street(Buffer *text, RandomStream *random, Point from, Point to) {
    static const char *const kinds[] = {"",
                                        "",
                                        "",
                                        "",
                                        "",
                                        "limit=30",
                                        "living_street limit=10",
                                        "oneway",
                                        "oneway",
                                        "tertiary",
                                        "primary lanes=2 back=2 limit=70",
                                        "secondary lanes=2",
                                        "oneway lanes=3 trunk limit=100",
                                        "buses_only",
                                        "layer=1"};
    Point ends[] = {from, to};
    int first = draw_below(random, 2);
    buffer_print(text, "street %s %d,%d ", kinds[draw_below(random, COUNT_OF(kinds))],
                 ends[first].x, ends[first].y);
    if (abs(to.x - from.x) + abs(to.y - from.y) > 40) {
        buffer_print(text, "%d.5,%d.5 ", (from.x + to.x) / 2 + draw_below(random, 9),
                     (from.y + to.y) / 2 + draw_below(random, 9));
    }
    buffer_print(text, "%d,%d\n", ends[!first].x, ends[!first].y);
}

/* The streets of one node to the right and down, with its lights, a stop or a banned turn. */
static void print_node(Buffer *text, RandomStream *random, const Lattice *lattice, int x, int y) {
    Point at = lattice->nodes[y][x];
    Point right = x + 1 < SIDE ? lattice->nodes[y][x + 1] : (Point){lattice->size.x, at.y};
    Point down = y + 1 < SIDE ? lattice->nodes[y + 1][x] : (Point){at.x, lattice->size.y};
    int kind = draw_below(random, 16);
    if (kind == 0 && x + 1 < SIDE && y + 1 < SIDE) {
        Point far = lattice->nodes[y + 1][x + 1];
        buffer_print(text, "street roundabout %d,%d %d,%d %d,%d %d,%d %d,%d\n", at.x, at.y, down.x,
                     down.y, far.x, far.y, right.x, right.y, at.x, at.y);
    } else if (kind == 1) {
        buffer_print(text, "street %d,%d %d,%d %d,%d\nno_turn %d,%d %d,%d %d,%d\n", right.x,
                     right.y, at.x, at.y, down.x, down.y, right.x, right.y, at.x, at.y, down.x,
                     down.y);
    } else {
        if (kind > 4) {
            print_street(text, random, at, right);
        }
        if (kind < 13) {
            print_street(text, random, at, down);
        }
    }
    if (draw_below(random, 6) == 0) {
        buffer_print(text, "lights %d,%d\n", at.x, at.y);
    }
    if (draw_below(random, 8) == 0) {
        buffer_print(text, "stop %d,%d\n", at.x + 20, at.y + 8);
    }
}

static const char *random_town(int seed) {
    RandomStream random = {random_mix((uint64_t)seed), 0};
    Lattice lattice = draw_lattice(&random);
    Buffer text = {0};
    buffer_print(
        &text,
        "[world]\nseed = %d\ndrive_on = %s\n[trips]\nmax_speed = 5\n[buses line]\ncount = 2\n"
        "stops = all\n[buses other]\ncount = 1\nlength = %d\n[streets]\nsize %d,%d\n",
        seed, seed % 2 ? "left" : "right", seed % 7 ? 3 : 5, lattice.size.x, lattice.size.y);
    for (int i = 0; i < SIDE * SIDE; i++) {
        print_node(&text, &random, &lattice, i % SIDE, i / SIDE);
    }
    return kept(text.data);
}

/* Returns its rate, as a share of the estimate. */
static double check_everyday_traffic(int seed) {
    World *world = town_open(random_town(seed), "");
    const StreetMap *map = &world->scenario.streets;
    double rate;
    double estimate;
    ck_assert(everyday_rate(map, world->scenario.grid.keeps_left, &rate));
    ck_assert(street_map_estimate_rate(map, &estimate));
    double share = rate / estimate;
    town_apply(world, formatted("set trips.rate %.3f", rate));
    town_run(world, 200);
    town_hurry(world, 1800);
    ck_assert_msg(world->traffic.gridlock == NEVER && world->traffic.longest_wait <= 300,
                  "map %d has a wait of %d", seed, (int)world->traffic.longest_wait);
    ck_assert_msg(town_figure(world, NULL, "trips_arrived") >
                      0.8 * town_figure(world, NULL, "trips_started"),
                  "few arrive on map %d", seed);
    town_close(world);
    return share;
}

START_TEST(everyday_traffic_never_locks_and_nobody_waits_long) {
    for (int seed = 0; seed < how_many_towns(12); seed++) {
        check_everyday_traffic(seed);
    }
}

/* On both, the estimate is more than the junctions get through. */
START_TEST(a_trial_lowers_a_rate_that_would_jam) {
    ck_assert_double_lt(check_everyday_traffic(23), 0.9);
    ck_assert_double_lt(check_everyday_traffic(127), 0.9);
}

START_TEST(heavy_traffic_and_closures_keep_the_laws_and_can_be_restored) {
    for (int seed = 100; seed < 100 + how_many_towns(6); seed++) {
        const char *settings = "trips.rate=1 cars.count=20 lights.green_left=3";
        World *world = town_open(random_town(seed), settings);
        const StreetMap *map = &world->scenario.streets;
        RandomStream random = {(uint64_t)seed, 0};
        for (int round = 0; round < 3; round++) {
            static const char *const rules[] = {"closed on", "speed_limit 20", "buses_only on"};
            const Street *street = &map->streets.items[random_below(&random, map->streets.count)];
            Point at = street_middle_cell(map, street);
            town_run(world, 40);
            town_apply(world, formatted("streetzone z%d %lld %d,%d %s", round,
                                        (long long)street->way, at.x, at.y, rules[round]));
        }
        World *copy = town_open(random_town(seed), settings);
        town_check_copy(world, copy);
        town_close(world);
        town_close(copy);
    }
}

/* A script that drives flat out, with no dawdling, takes the slow path that the fast one copies. */
START_TEST(the_fast_path_under_limits_takes_the_course_of_the_slow_one) {
    for (int seed = 200; seed < 200 + how_many_towns(4); seed++) {
        const char *settings = "trips.rate=0.4 trips.dawdle=0";
        World *fast = town_open(random_town(seed), settings);
        World *slow = town_open(formatted("[script full]\ndrive 30\n%s", random_town(seed)),
                                formatted("%s trips.script=full", settings));
        town_hurry(fast, 300);
        town_hurry(slow, 300);
        ck_assert_mem_eq(&fast->totals, &slow->totals, sizeof(Totals));
        town_close(fast);
        town_close(slow);
    }
}

TEST_SUITE("random streets", everyday_traffic_never_locks_and_nobody_waits_long,
           a_trial_lowers_a_rate_that_would_jam,
           heavy_traffic_and_closures_keep_the_laws_and_can_be_restored,
           the_fast_path_under_limits_takes_the_course_of_the_slow_one)
