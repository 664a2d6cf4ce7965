/* Steady streams: along corridors, through doors, and against each other. */
#include "trial.h"
#include "world/world.h"

#include <math.h>

static double weidmann(double per_square_meter) {
    return fmax(1.34 * (1 - exp(-1.913 * (1 / per_square_meter - 1 / 5.4))), 0);
}

/* In m/s, in an endless corridor. The crowd is split between one or two directions. */
static double corridor_speed(int width, double per_square_meter, int directions) {
    enum { LENGTH = 100, WARMUP = 600, MEASURED = 400 };
    Grid plan = plan_create(LENGTH, width);
    plan_fill(&plan, MAP_GROUND, 0, 0, LENGTH - 1, width - 1);
    double share = per_square_meter * CELL_METERS * CELL_METERS / directions;
    double sum = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        World *world =
            trial_open(&plan, seed,
                       "[world]\nwrap=x\n"
                       "[people a]\nbehavior=walk\ncrowding=on\ndensity=%f\n"
                       "[people b]\nbehavior=walk\ncrowding=on\ndensity=%f\ndirection=west",
                       share, share * (directions - 1));
        trial_run(world, WARMUP);
        Totals start = world->totals;
        trial_run(world, MEASURED);
        sum += measure_averages(&start, &world->totals).person_speed;
        trial_close(world);
    }
    grid_destroy(&plan);
    return sum / SEEDS * CELL_METERS / FRAME_SECONDS;
}

bool check_speeds(void) {
    static const double densities[] = {0.5, 1, 1.5, 2, 3, 4, 5, 6};
    static const int widths[] = {3, 5, 12};
    bool passed = true;
    for (size_t w = 0; w < COUNT_OF(widths); w++) {
        double before = INFINITY;
        int rises = 0;
        for (size_t d = 0; d < COUNT_OF(densities); d++) {
            double speed = corridor_speed(widths[w], densities[d], 1);
            double expected = weidmann(densities[d]);
            passed &= judge(speed, fmax(expected - 0.15, 0), expected + 0.15,
                            "Weidmann: m/s at %.1f people/m2, corridor of %.1f m", densities[d],
                            widths[w] * CELL_METERS);
            rises += speed >= before;
            before = speed;
        }
        passed &= judge(rises, 0, 0, "RiMEA 4: times that speed did not fall with density");
    }
    return passed;
}

/* 0.66 m/s is the fastest that the guideline allows at 1.25 people a meter. */
bool check_single_file(void) {
    double sparse = corridor_speed(1, 0.5 / CELL_METERS, 1);
    double middle = corridor_speed(1, 1.25 / CELL_METERS, 1);
    bool passed =
        judge(middle, 0, fmin(sparse, 0.66), "RiMEA 16: m/s in single file at 1.25 people/m");
    passed &=
        judge(corridor_speed(1, 2 / CELL_METERS, 1), 0, middle, "RiMEA 16: m/s at 2 people/m");
    return passed;
}

bool check_counterflow(void) {
    bool passed = true;
    for (int density = 1; density <= 3; density++) {
        passed &= judge(corridor_speed(10, density, 2) / corridor_speed(10, density, 1), 0.7, 1.1,
                        "Counterflow at %d people/m2: speed as a share of one-way speed", density);
    }
    return passed;
}

typedef struct Doorway {
    const char *name;
    int depth;  /* cells of passage before the exit or the yard */
    int behind; /* cells of open yard before the exit */
} Doorway;

/* People per meter and second, from the 20th to the 180th of 200 who leave a room of 10 x 10 m. */
static double door_flow(int width, Doorway doorway) {
    enum { ROOM = 25, PEOPLE = 200, SKIPPED = 20 };
    int top = (ROOM - width) / 2;
    int last = ROOM + doorway.depth + doorway.behind;
    Grid plan = plan_create(last + 1, ROOM);
    plan_fill(&plan, MAP_GROUND, 0, 0, ROOM - 1, ROOM - 1);
    plan_fill(&plan, MAP_GROUND, ROOM, top, last, top + width - 1);
    plan_fill(&plan, MAP_EXIT, last, top, last, top + width - 1);
    if (doorway.behind > 0) {
        plan_fill(&plan, MAP_GROUND, ROOM + doorway.depth, 0, last, ROOM - 1);
        plan_fill(&plan, MAP_EXIT, last, 0, last, ROOM - 1);
    }
    double seconds = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        World *world = trial_open(&plan, seed, "[people]\nbehavior=exit\ncount=%d\narea=0,0,%d,%d",
                                  PEOPLE, ROOM - 1, ROOM - 1);
        seconds -= trial_until_out(world, SKIPPED);
        seconds += trial_until_out(world, PEOPLE - SKIPPED);
        trial_close(world);
    }
    grid_destroy(&plan);
    return SEEDS * (PEOPLE - 2 * SKIPPED) / seconds / (width * CELL_METERS);
}

bool check_doors(void) {
    static const Doorway doorways[] = {{"exit in the doorway", 0, 0},
                                       {"exit just behind it", 1, 0},
                                       {"a yard behind it", 1, 8},
                                       {"a 4 m passage", 10, 0}};
    bool passed = true;
    for (size_t i = 0; i < COUNT_OF(doorways); i++) {
        for (int width = 2; width <= 6; width++) {
            passed &=
                judge(door_flow(width, doorways[i]), 1.2, 2, "Door of %.1f m, %s: people/(m s)",
                      width * CELL_METERS, doorways[i].name);
        }
    }
    return passed;
}
