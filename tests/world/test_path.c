/* Every bundled challenge needs work, can be won, and is seldom won by luck. With TRIES=N each gets
 * so many random tries, and a table of their stars is printed. */
#include "base/bundle.h"
#include "base/hash.h"
#include "run/models/world.h"
#include "run/score.h"
#include "support/suite.h"
#include "world/editing/editing.h"

#include <stdio.h>
#include <string.h>

static Error error;

/* The answers are those of each one's last hint. */
static const struct {
    const char *name, *commands[6], *script;
} solutions[] = {
    {"road", {"road 11,8 27,8"}, NULL},
    {"lights", {"lights 13,13 on", "lights 39,13 on"}, NULL},
    {"crossing", {"set lights.green_ew 28", "set lights.green_ns 8"}, NULL},
    {"roundabout", {"roundabout 37,8", "roundabout 23,22"}, NULL},
    {"wave",
     {"set lights.Mill.offset 5", "set lights.Park.offset 15", "set lights.Station.offset 21"},
     NULL},
    {"gridlock",
     {"set lights.Abbey.green_ns 10", "set lights.Baker.green_ew 10",
      "set lights.Church.green_ns 10", "set lights.Dock.green_ew 10"},
     NULL},
    {"stops", {"paint 7,10 B", "paint 38,6 B"}, NULL},
    {"bus-lane", {"zone A 26,6 28,6 buses_only on", "zone B 19,23 21,23 buses_only on"}, NULL},
    {"buses", {"set buses.hold 40"}, NULL},
    {"slip", {"lane 14,14 14,20 20,20", "lane 27,13 27,6 21,6"}, NULL},
    {"bypass", {"road 7,17 7,7 20,7", "road 20,7 43,7 43,17"}, NULL},
    {"braess", {"zone A 30,12 30,16 closed on"}, NULL},
    {"doors", {"fill 26,25 28,25 X", "fill 41,4 41,6 X"}, NULL},
    {"flu",
     {"fill 15,3 15,4 #", "fill 15,11 15,12 #", "fill 21,13 22,13 #", "fill 29,15 29,16 #",
      "fill 29,20 29,21 #"},
     NULL},
    {"bridge", {"fill 22,4 24,5 ."}, NULL},
    {"post",
     {NULL},
     "while x > 9\ngo west\nend\nwhile near(waiting, 50) > 0\ngo toward(waiting)\nend\n"
     "while 1\ngo toward(exit)\nend\n"},
    {"signal", {NULL}, "if queue(green, 4) == 0 and queue(red, 10) > 0\nswitch\nelse\nwait\nend\n"},
    {"driver", {NULL}, "drive gap / 12 + 1\n"},
};

static bool try_start(Simulation *run, const char *text) {
    *run = (Simulation){.model = &world_model, .setup.seed = SEED_UNSET};
    ASSERT_OK(setup_set_source(&run->setup, "test.town", text, &error));
    return simulation_start(run, &error);
}

static Simulation start(size_t solution) {
    Simulation run;
    const char *name = formatted("challenge-%s", solutions[solution].name);
    ASSERT_OK(try_start(&run, bundle_find(name, ".town")->text));
    return run;
}

/* Begins anew with another script. False if that has a mistake. */
static bool rewrite(Simulation *run, const char *lines) {
    const char *old = challenge_script(&simulation_attempt(run)->challenge)->text;
    const char *text = run->setup.text;
    const char *at = strstr(text, old);
    Simulation other;
    bool ok =
        try_start(&other, formatted("%.*s%s%s", (int)(at - text), text, lines, at + strlen(old)));
    simulation_destroy(ok ? run : &other);
    *run = ok ? other : *run;
    return ok;
}

/* Runs to the end, and destroys the run. A script that fails on the way earns nothing. */
static int final_stars(Simulation *run) {
    while (simulation_can_step(run) && simulation_step(run, &error)) {
    }
    int stars = run->failed ? 0 : score_of(run).stars;
    simulation_destroy(run);
    return stars;
}

START_TEST(each_needs_work_and_can_be_won) {
    size_t found = 0;
    for (size_t i = 0; i < bundled_file_count; i++) {
        found += strncmp(bundled_files[i].name, "challenge-", strlen("challenge-")) == 0;
    }
    ck_assert_uint_eq(found, COUNT_OF(solutions));
    for (size_t i = 0; i < COUNT_OF(solutions); i++) {
        Simulation run = start(i);
        ck_assert_ptr_nonnull(challenge_section(&simulation_attempt(&run)->challenge)->hints);
        ck_assert_msg(final_stars(&run) == 0, "%s wins itself", solutions[i].name);
        run = start(i);
        ASSERT_OK(!solutions[i].script || rewrite(&run, solutions[i].script));
        for (size_t k = 0; k < COUNT_OF(solutions[i].commands) && solutions[i].commands[k]; k++) {
            ASSERT_OK(simulation_apply(&run, solutions[i].commands[k], &error));
        }
        ck_assert_msg(final_stars(&run) == MAX_STARS, "%s is not won", solutions[i].name);
    }
}
END_TEST

static int below(int count) {
    static uint64_t draws;
    return (int)(hash_integer(1, (int64_t)++draws) % (uint64_t)count);
}

static Point any_cell(const Grid *grid, int terrain) {
    int cell;
    do {
        cell = below(grid_size(grid));
    } while (!grid_is(grid, cell, terrain));
    return grid_point(grid, cell);
}

/* What someone does who knows how the brush works, but has no plan: roads begin and mostly end on
 * roads, lights go on junctions, stops on curbs, and zones along lanes. */
static const char *random_gesture(const Grid *grid, Supply supply, int number) {
    if (supply == SUPPLY_WALL) {
        Point at = any_cell(grid, TERRAIN_WALKABLE);
        Point to = point_moved(at, (Direction)below(STRAIGHT_DIRECTIONS), below(5));
        return formatted("fill %d,%d %d,%d #", at.x, at.y, to.x, to.y);
    }
    if (supply == SUPPLY_LIGHTS || supply == SUPPLY_ROUNDABOUT) {
        Point at = roadwork_plan_roundabout(grid, any_cell(grid, TERRAIN_JUNCTION));
        return formatted(supply == SUPPLY_LIGHTS ? "lights %d,%d on" : "roundabout %d,%d", at.x,
                         at.y);
    }
    Point at = any_cell(grid, TERRAIN_LANE);
    Direction way = letter_direction(grid_letter(grid, at));
    if (supply == SUPPLY_STOP) {
        Point curb = point_moved(at, direction_turned(way, TURN_RIGHT), 1);
        return formatted("paint %d,%d B", curb.x, curb.y);
    }
    if (supply >= SUPPLY_SPEED_LIMIT) {
        Point to = point_moved(at, way, 1 + below(8));
        return formatted("zone z%d %d,%d %d,%d %s on", number, at.x, at.y, to.x, to.y,
                         supply == SUPPLY_CLOSURE ? "closed" : "buses_only");
    }
    Point to = any_cell(grid, below(4) ? TERRAIN_LANE : TERRAIN_WALKABLE);
    Polyline course = roadwork_plan(grid, at, to, supply == SUPPLY_ROAD);
    const char *command = supply_names[supply];
    for (int i = 0; i < course.count; i++) {
        command = formatted("%s %d,%d", command, course.corners[i].x, course.corners[i].y);
    }
    return command;
}

/* Goes on until the budget is spent, or the patience, or now and then stops sooner. */
static void draw_at_random(Simulation *run) {
    const Attempt *attempt = simulation_attempt(run);
    const Grid *grid = &attempt->challenge.scenario->grid;
    for (Supply supply = 0; supply < SUPPLIES; supply++) {
        for (int i = 0; i < 25 && attempt->spent[supply] < attempt->challenge.budgets[supply];
             i++) {
            if (simulation_apply(run, random_gesture(grid, supply, i), &error) && below(4) == 0) {
                break;
            }
        }
    }
}

/* Changes numbers, and here and there puts in an action from the editor's list of words. */
static void type_at_random(Simulation *run) {
    const Script *script = challenge_script(&simulation_attempt(run)->challenge);
    const Dialect *dialect = script_program(script)->dialect;
    const char *lines;
    do {
        lines = "";
        for (const char *at = script->text; *at;) {
            const DialectWord *word = &dialect->words[below((int)dialect->word_count)];
            size_t digits = strspn(at, "0123456789");
            bool is_limit = strncmp(at, "drive limit", 11) == 0 && below(2);
            lines = digits     ? formatted("%s%d", lines, below(40))
                    : is_limit ? formatted("%sdrive %d #", lines, below(6))
                    : *at == '\n' && word->kind == WORD_ACTION
                        ? formatted("%s\n%s\n", lines, word->example)
                        : formatted("%s%c", lines, *at);
            at += MAX(digits, 1);
        }
    } while (!rewrite(run, lines));
}

START_TEST(random_tinkering_rarely_gets_three_stars) {
    const char *wanted = getenv("TRIES");
    int tries = wanted ? (int)strtol(wanted, NULL, 10) : 12;
    for (size_t i = 0; i < COUNT_OF(solutions); i++) {
        int stars[MAX_STARS + 1] = {0};
        for (int k = 0; k < tries; k++) {
            Simulation run = start(i);
            const Challenge *challenge = &simulation_attempt(&run)->challenge;
            if (challenge_script(challenge)) {
                type_at_random(&run);
            } else if (challenge_has_supplies(challenge)) {
                draw_at_random(&run);
            } else {
                simulation_destroy(&run);
                break;
            }
            stars[final_stars(&run)]++;
        }
        if (wanted && stars[0] > 0) {
            printf("| `challenge-%s` | %d | %d | %d | %d |\n", solutions[i].name, stars[0],
                   stars[1], stars[2], stars[3]);
            ck_assert_int_eq(fflush(stdout), 0);
        }
        /* One in ten, with room for the luck of a small sample. */
        ck_assert_msg(stars[MAX_STARS] <= 2 + tries / 10, "%s is won by luck %d times in %d",
                      solutions[i].name, stars[MAX_STARS], tries);
    }
}
END_TEST

TEST_SUITE("path", each_needs_work_and_can_be_won, random_tinkering_rarely_gets_three_stars)
