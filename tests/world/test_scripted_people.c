#include "base/random.h"
#include "language/machine.h"
#include "support/suite.h"
#include "support/town.h"
#include "world/query/query.h"
#include "world/standstill.h"

#include <math.h>

#define FIELD "[generate]\nkind = field\nwidth = 30\nheight = 20\n"
#define STANDS(label, at) "[people " label "]\nbehavior = stand\nat = " at "\n"
#define RUNS(label, how, script)                                                                   \
    "[people " label "]\n" how "\nscript = " label "\n[script " label "]\n" script "\n"

/* Of a person in the first section of people. */
static int64_t variable(const World *world, size_t place, const char *name) {
    const Program *program = world->scenario.sections.items[1].program;
    for (int i = 0; i < (int)program->variables.count; i++) {
        if (strcmp(program->variables.items[i].name.text, name) == 0) {
            return machine_variable(program, group_state(&world->crowd.groups[1], place), i).sum;
        }
    }
    ck_abort_msg("no variable %s", name);
}

static int figure(const World *world, const char *name) {
    return (int)town_figure(world, NULL, name);
}

START_TEST(the_directions_have_their_numbers) {
    static const Point after[] = {{6, 5}, {6, 6}, {5, 6}, {5, 5}, {6, 6}, {5, 7}, {4, 6}, {5, 5}};
    World *world = town_open(RUNS("a", "at = 5,5", "way = way + 1\ngo way\nwait") FIELD, "");
    for (size_t i = 0; i < COUNT_OF(after); i++) {
        town_run(world, 2);
        ASSERT_AT(world, 0, after[i].x, after[i].y);
    }
    Error error;
    ck_assert(!world_step(world, &error));
    ASSERT_CONTAINS(error_text(&error), "9 is no direction");
    ASSERT_CONTAINS(error_text(&error), "person 0");
    ck_assert_int_eq(error_line(&error), 6);
    town_close(world);
}

START_TEST(a_blocked_step_spends_the_frame) {
    World *world = town_open(
        RUNS("a", "at = 0,0", "open = free(east)\ntries = tries + 1\ngo east") "[map]\n..#.\n", "");
    town_run(world, 4);
    ASSERT_AT(world, 0, 1, 0);
    ck_assert_int_eq(variable(world, 0, "tries"), 4);
    ck_assert_int_eq(variable(world, 0, "open"), 0);
    town_close(world);
}

START_TEST(the_script_rests_during_a_delay_and_a_slow_step) {
    World *world =
        town_open(RUNS("a", "at = 0,0\nspeed = 0.25\ndelay = 10", "n = n + 1\ngo east") FIELD, "");
    town_run(world, 10 + 20);
    ASSERT_AT(world, 0, 5, 0);
    ck_assert_int_eq(variable(world, 0, "n"), 5);
    town_apply(world, "set people.speed 0");
    town_run(world, 3);
    ASSERT_AT(world, 0, 5, 0);
    ck_assert_int_eq(variable(world, 0, "n"), 8);
    town_close(world);
}

/* The steps from one cell to all others, by relaxing until nothing changes. */
static void count_steps(const Grid *grid, int from, int *steps) {
    for (int cell = 0; cell < grid_size(grid); cell++) {
        steps[cell] = cell == from ? 0 : NO_WAY;
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (int cell = 0; cell < grid_size(grid); cell++) {
            for (Direction way = EAST; way <= NORTHEAST; way++) {
                int next = walk_target(grid, grid_point(grid, cell), way);
                if (next != NONE && steps[cell] + 1 < steps[next]) {
                    steps[next] = steps[cell] + 1;
                    changed = true;
                }
            }
        }
    }
}

static int apart(int a, int b, int size, bool wraps) {
    return wraps ? MIN(abs(a - b), size - abs(a - b)) : abs(a - b);
}

enum { WIDTH = 70, HEIGHT = 7 };

static const char *random_map(RandomStream *random, const char *letters) {
    char rows[HEIGHT * (WIDTH + 1) + 1] = "";
    for (size_t i = 0; i + 1 < sizeof rows; i++) {
        rows[i] = letters[random_below(random, strlen(letters))];
        rows[i] = (char)(i % (WIDTH + 1) == WIDTH ? '\n' : rows[i]);
    }
    return formatted("[map]\n%s", rows);
}

static const char *const wraps[] = {"none", "x", "y", "both"};

START_TEST(the_senses_agree_with_plain_loops) {
    for (int trial = 0; trial < 12; trial++) {
        RandomStream random = {(uint64_t)trial, 0};
        World *world = town_open(
            formatted(
                RUNS("a", "count = 12",
                     "roll r = d40\nn = near(a, r - 1)\nd = distance(a)\nt = toward(a)\nwait") "%s",
                random_map(&random, "....#")),
            formatted("world.wrap=%s", wraps[trial % 4]));
        town_run(world, 2);
        const Grid *grid = &world->scenario.grid;
        const PersonArray *people = &world->crowd.groups[1].people;
        for (size_t i = 0; i < people->count; i++) {
            Person own = people->items[i];
            int way = (int)variable(world, i, "t");
            int steps[WIDTH * HEIGHT];
            int steps_after[WIDTH * HEIGHT];
            count_steps(grid, own.cell, steps);
            count_steps(grid, way ? walk_target(grid, own.at, (Direction)(way - 1)) : own.cell,
                        steps_after);
            int near = 0;
            int distance = NO_WAY;
            int after = NO_WAY;
            for (size_t j = 0; j < people->count; j++) {
                Person other = people->items[j];
                int cells = MAX(apart(own.at.x, other.at.x, WIDTH, grid->wrap & WRAP_X),
                                apart(own.at.y, other.at.y, HEIGHT, grid->wrap & WRAP_Y));
                near += i != j && cells < variable(world, i, "r");
                distance = i == j ? distance : MIN(distance, steps[other.cell]);
                after = i == j ? after : MIN(after, steps_after[other.cell]);
            }
            ck_assert_int_eq(variable(world, i, "n"), near);
            ck_assert_int_eq(variable(world, i, "d"), distance);
            ck_assert(distance == NO_WAY ? way == 0 : after == distance - 1);
        }
        town_close(world);
    }
}

START_TEST(toward_and_away_go_straight_and_across_the_edge) {
    World *world =
        town_open(RUNS("a", "at = 2,5",
                       "t = toward(b)\nw = away(b)\nd = distance(b)\n"
                       "none = toward(exit) + away(exit) + near(exit, 99) + toward(a)\nwait")
                      STANDS("b", "27,5") FIELD,
                  "");
    town_run(world, 1);
    ck_assert_int_eq(variable(world, 0, "t"), 3);
    ck_assert_int_eq(variable(world, 0, "w"), 1);
    ck_assert_int_eq(variable(world, 0, "d"), 5);
    ck_assert_int_eq(variable(world, 0, "none"), 0);
    town_close(world);
}

START_TEST(the_way_out_leads_round_walls_and_follows_the_brush) {
    World *world =
        town_open(RUNS("a", "at = 3,2",
                       "go toward(exit)") "[map]\n.......\n..###..\n....#.X\n..###..\n#######\n",
                  "");
    town_apply(world, "paint 3,0 #");
    town_run(world, 1010);
    ASSERT_AT(world, 0, 3, 2);
    ck_assert(world_is_emptied(world));
    town_apply(world, "paint 3,0 .");
    town_run(world, 14);
    ck_assert_int_eq(figure(world, "exit_1"), 1);
    town_close(world);
}

START_TEST(waiting_is_no_standstill_and_leaving_counts) {
    World *world =
        town_open(RUNS("a", "count = 5", "while frame < 1200\nwait\nend\nleave") FIELD, "");
    town_hurry(world, 1200);
    ck_assert(!world_is_emptied(world));
    town_run(world, 1);
    ck_assert_int_eq(figure(world, "exited"), 5);
    ck_assert_int_eq(figure(world, "exited_elsewhere"), 5);
    ck_assert_double_eq_tol(town_figure(world, NULL, "evacuation_seconds"), 1201 * 0.3, 1e-9);
    town_close(world);
}

START_TEST(a_change_of_group_is_seen_in_the_next_frame_and_starts_afresh) {
    World *world = town_open(
        RUNS("sick", "at = 3,0", "age = age + 1\nwait")
            RUNS("well", "count = 6",
                 "age = 50\nif near(sick, 1) > 0\nbecome sick\nend\nwait") "[map]\n.......\n",
        "");
    town_run(world, 1);
    ck_assert_int_eq(figure(world, "people_sick"), 3);
    town_run(world, 3);
    ck_assert_int_eq(figure(world, "people_sick"), 7);
    for (size_t i = 0; i < 7; i++) {
        ck_assert_int_eq(variable(world, i, "age"),
                         4 - abs(world->crowd.groups[1].people.items[i].at.x - 3));
    }
    town_close(world);
}

START_TEST(one_can_join_a_built_in_group_but_no_vehicles) {
    World *world = town_open(
        RUNS("a", "at = 0,0",
             "color red\nbecome b") "[people b]\ncount = 0\nbehavior = exit\n[map]\n...X\n",
        "");
    town_run(world, 6);
    ck_assert_int_eq(figure(world, "exit_1"), 1);
    town_close(world);
    ASSERT_CONTAINS(town_refusal(RUNS("a", "count = 1", "become b") "[cars b]\n" FIELD, ""),
                    "a group of vehicles");
    ASSERT_CONTAINS(town_refusal(RUNS("dogs", "count = 1", "go toward(dog)") FIELD, ""),
                    "did you mean 'dogs'");
}

START_TEST(spawning_ends_at_the_limit_or_with_the_room) {
    for (int limited = 0; limited <= 1; limited++) {
        World *world =
            town_open(RUNS("a", "at = 9,9", "spawn a") FIELD, limited ? "people.limit=50" : "");
        town_run(world, 2);
        ck_assert_int_eq(figure(world, "people"), 4);
        town_run(world, 60);
        ck_assert_int_eq(figure(world, "people"), limited ? 50 : 600);
        town_close(world);
    }
}

START_TEST(marks_add_up_and_fade_and_bubbles_end) {
    World *world = town_open(
        RUNS("a", "at = 0,0",
             "color blue\ncostume dog\nsay \"Hi\"\nmark 4\nmark 6\nat_once = marked(0)\ngo east\n"
             "color red\nwhile 1\nbehind = marked(west)\nwait\nend") FIELD,
        "");
    Look group = query_group_look(world, 1);
    ck_assert(group.color == 5 && group.costume == COSTUME_DOG);
    town_run(world, 1);
    ck_assert_int_eq(variable(world, 0, "at_once"), 0);
    for (int frame = 2; frame < 14; frame++) {
        town_run(world, 1);
        ck_assert_int_eq(variable(world, 0, "behind"), MAX(12 - frame, 0));
        ActorInfo person = query_actor(world, 1, 0);
        Look look = query_look(world, &person, group);
        ck_assert_int_eq(look.color, 1);
        ck_assert_pstr_eq(look.speech, frame <= 8 ? "Hi" : NULL);
    }
    town_close(world);
}

static const char *random_script(RandomStream *random) {
    static const char *const lines[] = {"go way",
                                        "go way",
                                        "go toward(a)",
                                        "go away(b)",
                                        "go toward(c)",
                                        "go toward(exit)",
                                        "wait",
                                        "spawn b",
                                        "become a",
                                        "become b",
                                        "become d",
                                        "mark marked(way) + 9\nwait",
                                        "color way\nsay \"x\"\ncostume ant\ngo way",
                                        "if near(b, way) > 9\nleave\nend",
                                        "if free(way) and distance(c) < 9\ngo way\nend"};
    const char *text = "roll way = d8\ngo way\n";
    for (int i = 0; i < 5; i++) {
        text = formatted("%sif chance(40)\n%s\nend\n", text,
                         lines[random_below(random, COUNT_OF(lines))]);
    }
    return text;
}

START_TEST(random_scripts_keep_the_laws_and_go_on_from_their_rows) {
    for (int trial = 0; trial < 40; trial++) {
        RandomStream random = {(uint64_t)trial, 0};
        const char *first = random_script(&random);
        const char *text = formatted(
            RUNS("a", "count = 15\nspeed_spread = 0.3", "%s") RUNS(
                "b", "count = 15", "%s") "[cars c]\ncount = 3\n[people d]\ncount = 2\nbehavior = "
                                         "%s\n[world]\nwrap = %s\n[map]\n"
                                         "..#.....S..X..\n..#.....S.....\n<<<=<<<<<<=<<<\n>>>=>>>>>"
                                         ">=>>>\n......T.......\n.~~...........\n......#.......\n",
            first, random_script(&random), trial % 3 ? "exit" : "wander", trial % 2 ? "x" : "both");
        World *world = town_open(text, "");
        World *copy = town_open(text, "");
        town_run(world, 40);
        town_check_copy(world, copy);
        town_close(world);
        town_close(copy);
    }
}

/* The mean speed, and the mean square of how far they have come. */
static void measure_wanderers(const char *how, double *speed, double *spread) {
    enum { PEOPLE = 4000, SIDE = 200 };
    World *world = town_open(
        formatted("[generate]\nkind = field\nwidth = %d\nheight = %d\n[people]\ncount = %d\n%s",
                  SIDE, SIDE, PEOPLE, how),
        "");
    static Person before[PEOPLE];
    const Person *people = world->crowd.groups[2].people.items;
    memcpy(before, people, sizeof before);
    town_hurry(world, 50);
    *speed = town_figure(world, NULL, "person_speed");
    *spread = 0;
    for (int i = 0; i < PEOPLE; i++) {
        *spread += (pow(apart(people[i].at.x, before[i].at.x, SIDE, true), 2) +
                    pow(apart(people[i].at.y, before[i].at.y, SIDE, true), 2)) /
                   PEOPLE;
    }
    town_close(world);
}

START_TEST(the_scripted_wanderer_has_the_statistics_of_the_built_in_one) {
    double speed[2];
    double spread[2];
    measure_wanderers("", &speed[0], &spread[0]);
    measure_wanderers(
        "script = s\n[script s]\nwhile 1\nroll way = d4\nfor i = 1 to 5\ngo way\nend\nend\n",
        &speed[1], &spread[1]);
    ck_assert_double_eq_tol(speed[1], speed[0], 0.01);
    ck_assert_double_eq_tol(spread[1] / spread[0], 1, 0.07);
}

TEST_SUITE("scripted_people", the_directions_have_their_numbers, a_blocked_step_spends_the_frame,
           the_script_rests_during_a_delay_and_a_slow_step, the_senses_agree_with_plain_loops,
           toward_and_away_go_straight_and_across_the_edge,
           the_way_out_leads_round_walls_and_follows_the_brush,
           waiting_is_no_standstill_and_leaving_counts,
           a_change_of_group_is_seen_in_the_next_frame_and_starts_afresh,
           one_can_join_a_built_in_group_but_no_vehicles,
           spawning_ends_at_the_limit_or_with_the_room, marks_add_up_and_fade_and_bubbles_end,
           random_scripts_keep_the_laws_and_go_on_from_their_rows,
           the_scripted_wanderer_has_the_statistics_of_the_built_in_one)
