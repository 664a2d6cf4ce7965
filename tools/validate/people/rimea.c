/* The RiMEA tests that fit one story. Tests 4 and 16 are in flows.c, and 15 in shapes.c. A door of
 * 1 m is 3 cells wide. */
#include "trial.h"

#include <math.h>

static const PersonArray *people_of(const World *world, int group) {
    return &world->crowd.groups[scenario_group_section(&world->scenario, group)].people;
}

static double out_by(const World *world, int exit) {
    return (double)world->totals.of[TOTAL_OUT_BY_EXIT + exit];
}

static bool finish(World *world, Grid *plan, bool passed) {
    trial_close(world);
    grid_destroy(plan);
    return passed;
}

static bool test_1(void) {
    Grid plan = plan_corridor(100, 5);
    World *world = trial_open(&plan, 1, "[people]\nbehavior=exit\nat=0,2");
    return finish(world, &plan,
                  judge(trial_until_out(world, 1), 26, 34, "RiMEA 1: seconds for 40 m"));
}

static bool test_5(void) {
    enum { PEOPLE = 10 };
    Grid plan = plan_corridor(20, 12);
    Buffer sections = {0};
    for (int i = 0; i < PEOPLE; i++) {
        buffer_print(&sections, "[people p%d]\nbehavior=exit\nat=0,%d\ndelay=%ld\n", i, i,
                     lround(10 * (i + 1) / FRAME_SECONDS));
    }
    World *world = trial_open(&plan, 1, "%s", buffer_text(&sections));
    buffer_free(&sections);
    double worst = 0;
    for (int i = 0; i < PEOPLE; i++) {
        const PersonArray *people = people_of(world, i);
        while (people->count > 0 && people->items[0].at.x == 0 && world->now.frame < 1000) {
            trial_run(world, 1);
        }
        worst = fmax(worst, fabs((double)(world->now.frame - 1) * FRAME_SECONDS - 10 * (i + 1)));
    }
    return finish(world, &plan,
                  judge(worst, 0, 1, "RiMEA 5: largest error of a start, in seconds"));
}

static bool test_6(void) {
    Grid plan = plan_create(30, 30);
    plan_fill(&plan, MAP_GROUND, 0, 25, 29, 29);
    plan_fill(&plan, MAP_GROUND, 25, 0, 29, 29);
    plan_fill(&plan, MAP_EXIT, 25, 0, 29, 0);
    World *world = trial_open(&plan, 1, "[people]\nbehavior=exit\ncount=20\narea=0,25,14,29");
    int in_walls = 0;
    for (int frame = 0; frame < 300; frame++) {
        trial_run(world, 1);
        for (size_t i = 0; i < people_of(world, 0)->count; i++) {
            in_walls += plan.cells[grid_cell(&plan, people_of(world, 0)->items[i].at)] == MAP_WALL;
        }
    }
    return finish(world, &plan,
                  judge(in_walls ? 0 : out_by(world, 0), 20, 20,
                        "RiMEA 6: people round the corner, none through a wall"));
}

/* Speeds from 0.67 to 1.33 m/s, evenly: a mean of 1 and a standard deviation of 0.19. The margins
 * are three standard errors of a sample of 50. */
static bool test_7(void) {
    enum { PEOPLE = 50, FRAMES = 200 };
    Grid plan = plan_corridor(FRAMES + 2, PEOPLE);
    World *world = trial_open(
        &plan, 1,
        "[people]\nbehavior=exit\nspeed=0.75\nspeed_spread=0.25\ncount=50\narea=0,0,0,49");
    trial_run(world, FRAMES);
    double mean = 0;
    double square = 0;
    for (int i = 0; i < PEOPLE; i++) {
        double speed = people_of(world, 0)->items[i].at.x * CELL_METERS / (FRAMES * FRAME_SECONDS);
        mean += speed / PEOPLE;
        square += speed * speed / PEOPLE;
    }
    bool passed = judge(mean, 0.92, 1.08, "RiMEA 7: mean speed, m/s");
    passed &= judge(sqrt(square - mean * mean), 0.15, 0.23, "RiMEA 7: its standard deviation");
    return finish(world, &plan, passed);
}

static Grid hall(void) {
    Grid plan = plan_create(77, 52);
    plan_fill(&plan, MAP_GROUND, 1, 1, 75, 50);
    return plan;
}

static bool test_9(void) {
    Grid plan = hall();
    double seconds[2];
    for (int walls = 0; walls < 2; walls++) {
        plan_fill(&plan, MAP_EXIT, 18, 51 * walls, 20, 51 * walls);
        plan_fill(&plan, MAP_EXIT, 56, 51 * walls, 58, 51 * walls);
        World *world = trial_open(&plan, 1, "[people]\nbehavior=exit\ncount=1000");
        seconds[walls] = trial_until_out(world, 1000);
        trial_close(world);
    }
    grid_destroy(&plan);
    return judge(seconds[0] / seconds[1], 1.6, 2.4,
                 "RiMEA 9: time with two doors over that with four");
}

/* Six rooms on each side of a corridor. The west exit is the nearer one for some who are given the
 * east one. */
static bool test_10(void) {
    Grid plan = plan_create(49, 29);
    plan_fill(&plan, MAP_GROUND, 1, 13, 47, 15);
    for (int left = 1; left < 48; left += 8) {
        plan_fill(&plan, MAP_GROUND, left, 1, left + 6, 11);
        plan_fill(&plan, MAP_GROUND, left, 17, left + 6, 27);
        plan_fill(&plan, MAP_GROUND, left + 2, 12, left + 3, 16);
    }
    plan_fill(&plan, MAP_EXIT, 0, 13, 0, 15);
    plan_fill(&plan, MAP_EXIT, 48, 13, 48, 15);
    World *world = trial_open(&plan, 1,
                              "[exit west]\nat=0,13\n[exit east]\nat=48,13\n"
                              "[people a]\nbehavior=exit\nexit=west\ncount=15\narea=1,1,47,11\n"
                              "[people b]\nbehavior=exit\nexit=east\ncount=8\narea=1,17,47,27");
    int right = 0;
    for (int frame = 0; frame < 1000; frame++) {
        trial_run(world, 1);
        for (int side = 0; side < 2; side++) {
            const PeopleGroup *group =
                &world->crowd.groups[scenario_group_section(&world->scenario, side)];
            for (size_t i = 0; i < group->departed.count; i++) {
                right += group->departed.items[i].at.x == 48 * side;
            }
        }
    }
    return finish(world, &plan, judge(right, 23, 23, "RiMEA 10: people who used their own exit"));
}

static double percent_by_nearer_door(int people) {
    Grid plan = hall();
    plan_fill(&plan, MAP_EXIT, 52, 0, 54, 0);
    plan_fill(&plan, MAP_EXIT, 67, 0, 69, 0);
    double percent = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        World *world =
            trial_open(&plan, seed, "[people]\nbehavior=exit\ncount=%d\narea=1,1,32,50", people);
        trial_until_out(world, people);
        percent += 100 * out_by(world, 0) / people / SEEDS;
        trial_close(world);
    }
    grid_destroy(&plan);
    return percent;
}

static bool test_11(void) {
    bool passed = true;
    for (int people = 1000; people >= 100; people /= 10) {
        passed &= judge(percent_by_nearer_door(people), 51, 95,
                        "RiMEA 11: percent of %d who took the nearer door", people);
    }
    return passed;
}

/* A jam is more than 3 people/m2 in the 2 x 2 m before a narrowing, on average. */
static bool test_12(void) {
    Grid plan = plan_create(64, 25);
    plan_fill(&plan, MAP_GROUND, 0, 0, 24, 24);
    plan_fill(&plan, MAP_GROUND, 25, 11, 37, 13);
    plan_fill(&plan, MAP_GROUND, 38, 0, 62, 24);
    plan_fill(&plan, MAP_EXIT, 63, 11, 63, 13);
    World *world = trial_open(&plan, 1, "[people]\nbehavior=exit\ncount=150\narea=0,0,12,24");
    double first = 0;
    double second = 0;
    int frames = 0;
    for (trial_until_out(world, 10); out_by(world, 0) < 100 && frames < 2000; frames++) {
        trial_run(world, 1);
        first += trial_count_in(world, (Area){{20, 10}, {24, 14}}) / 4.0;
        second += trial_count_in(world, (Area){{58, 10}, {62, 14}}) / 4.0;
    }
    bool passed = judge(first / frames, 3, 6.25, "RiMEA 12: people/m2 before the corridor");
    passed &= judge(second / frames, 0, 2, "RiMEA 12: people/m2 before the exit");
    return finish(world, &plan, passed);
}

bool check_rimea(void) {
    static bool (*const tests[])(void) = {test_1, test_5,  test_6,  test_7,
                                          test_9, test_10, test_11, test_12};
    bool passed = true;
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        passed &= tests[i]();
    }
    return passed;
}
