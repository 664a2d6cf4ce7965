/* Seeded random street plans, on which town_run checks its laws in every frame. */
#include "support/town.h"

#include <stdlib.h>

enum { SIDE = 48, MAX_STREETS = 5 };

typedef struct Street {
    int start;
    int backward, forward; /* lanes: west or south, then east or north */
} Street;

typedef struct Plan {
    RandomStream random;
    char cells[SIDE][SIDE + 1];
    int size[2]; /* across and down */
    Street streets[2][MAX_STREETS];
    int counts[2];
} Plan;

static int below(Plan *plan, int count) {
    return (int)random_below(&plan->random, (uint64_t)count);
}

static int width_of(Street street) {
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
        plan->streets[axis][i] = (Street){position, kind[0], kind[1]};
        position += kind[0] + kind[1];
    }
    plan->size[axis] = MIN(position + 3, SIDE);
}

/* `across` is measured over the street and `along` along it. Axis 0 has the north-south streets. */
static char *cell_of(Plan *plan, int axis, int across, int along) {
    return axis == 0 ? &plan->cells[along][across] : &plan->cells[across][along];
}

static void draw_street(Plan *plan, int axis, Street street) {
    const Street *others = plan->streets[1 - axis];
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
        Street avenue = plan->streets[0][i % plan->counts[0]];
        Street street = plan->streets[1][i / plan->counts[0]];
        char letter = below(plan, 2) ? '+' : '*';
        for (int j = 0; j < width_of(avenue) * width_of(street); j++) {
            plan->cells[street.start + j / width_of(avenue)][avenue.start + j % width_of(avenue)] =
                letter;
        }
    }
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
    buffer_print(&text, "[buses]\ncount = 3\nlength = %d\ninflow = %s\n", 2 + below(&plan, 3),
                 open ? "0.02" : "0");
    buffer_print(&text, "[lights]\ncontrol = %s\n", controls[below(&plan, COUNT_OF(controls))]);
    buffer_print(&text, "green = %d\n", 3 + below(&plan, 20));
    buffer_print(&text, "[people strollers]\ncount = 8\n[people]\ncount = 4\nbehavior = "
                        "follow\nfollows = strollers\n"
                        "[people east]\ncount = 3\nbehavior = walk\n[people west]\ncount = "
                        "3\nbehavior = walk\ndirection = west\n[map]\n");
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

/* PLANS=1000 in the environment makes a longer hunt. */
static int plan_count(int usual) {
    const char *wanted = getenv("PLANS");
    return wanted ? (int)strtol(wanted, NULL, 10) : usual;
}

static int longest_standing(const World *world) {
    int longest = 0;
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        for (size_t j = 0; j < world->traffic.fleets[i].vehicles.count; j++) {
            longest = MAX(longest, world->traffic.fleets[i].vehicles.items[j].standing);
        }
    }
    return longest;
}

START_TEST(nobody_stands_for_ever_unless_gridlock_is_reported) {
    int tried = 0;
    for (int seed = 0; seed < plan_count(60); seed++) {
        const char *text = random_scenario(seed);
        if (*town_refusal(text, "")) {
            continue;
        }
        World *world = town_open(text, "");
        town_run(world, 600);
        town_hurry(world, 1900);
        bool reported = world->traffic.gridlock != NEVER;
        int standing = longest_standing(world);
        ck_assert_msg(reported || standing < 1500, "someone has stood for %d frames in\n%s",
                      standing, text);
        ck_assert_msg(!reported || standing >= world->now.frame - world->traffic.gridlock - 1,
                      "the gridlock of frame %ld did not last in\n%s",
                      (long)world->traffic.gridlock, text);
        town_close(world);
        tried++;
    }
    ck_assert_int_gt(tried, plan_count(60) / 2);
}

static World *restored_copy(const World *world, const char *text) {
    Buffer rows = {0};
    world_encode(world, &(Encoder){.text = &rows});
    World *copy = town_open(text, "");
    Decoder decoder = {.cursor = buffer_text(&rows)};
    Error error;
    ASSERT_OK(world_decode(copy, &decoder, &error));
    ck_assert_msg(decode_finished(&decoder), "cannot read '%.80s' in\n%s", decoder.cursor, text);
    buffer_free(&rows);
    return copy;
}

START_TEST(a_world_that_is_painted_at_random_keeps_its_laws_and_can_be_restored) {
    static const char letters[] = "><^v><^v+*=.#X";
    for (int seed = 0; seed < plan_count(30); seed++) {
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
            World *copy = restored_copy(world, text);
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

TEST_SUITE("random plans", nobody_stands_for_ever_unless_gridlock_is_reported,
           a_world_that_is_painted_at_random_keeps_its_laws_and_can_be_restored)
