/* The RiMEA tests with more than one story. The floors lie side by side. */
#include "trial.h"

#include <math.h>

/* Stairs on the way east. */
static char flight(bool up) {
    return stairs_letter(up ? EAST : WEST);
}

/* One person on 10 m of stairs, at the speeds that the manual gives, to within a frame or two. */
static bool test_2_and_3(bool up) {
    Grid plan = plan_corridor(26, 5);
    plan_fill(&plan, flight(up), 1, 0, 25, 4);
    World *world = trial_open(&plan, 1, "[people]\nbehavior=exit\nat=0,2");
    double seconds = trial_until_out(world, 1) - 2 * FRAME_SECONDS; /* the step out, and the exit */
    double expected = up ? 0.56 : 0.67;
    trial_close(world);
    grid_destroy(&plan);
    return judge(10 / seconds, expected - 0.02, expected + 0.02, "RiMEA %d: m/s %s the stairs",
                 up ? 2 : 3, up ? "up" : "down");
}

/* Three floors of 10 x 10 m with 50 people each, and flights that are 1.2 m wide. */
static double three_floors(double speed) {
    enum { FLOOR = 25, FLIGHT = 15, LAST = 3 * FLOOR + 2 * FLIGHT };
    Grid plan = plan_create(LAST + 1, FLOOR);
    plan_fill(&plan, flight(false), 0, 11, LAST, 13);
    plan_fill(&plan, MAP_EXIT, LAST, 11, LAST, 13);
    for (int left = 0; left < LAST; left += FLOOR + FLIGHT) {
        plan_fill(&plan, MAP_GROUND, left, 0, left + FLOOR - 1, FLOOR - 1);
    }
    World *world = trial_open(&plan, 1, "[people]\nbehavior=exit\ncount=150\nspeed=%f", speed);
    double seconds = trial_until_out(world, 150);
    trial_close(world);
    grid_destroy(&plan);
    return seconds;
}

static bool test_8(void) {
    bool passed = true;
    double faster = three_floors(1);
    for (int quarters = 3; quarters >= 2; quarters--) {
        double seconds = three_floors(quarters / 4.0);
        passed &=
            judge(seconds, faster, 2 * faster, "RiMEA 8: seconds for three floors at %.2f m/s",
                  quarters / 4.0 * CELL_METERS / FRAME_SECONDS);
        faster = seconds;
    }
    return passed;
}

typedef struct Stream {
    double flow;    /* people per meter and second */
    double density; /* people/m2 in the 2 m before the stairs */
} Stream;

/* 150 people leave a room of 10 x 10 m by 12 m of corridor and 6 m of stairs, all 2 m wide. */
static Stream stream_over(char letter) {
    enum { FOOT = 55, LAST = 75, FIRST_TIMED = 30, LAST_TIMED = 100 };
    Grid plan = plan_create(LAST + 1, 25);
    plan_fill(&plan, MAP_GROUND, 0, 0, 24, 24);
    plan_fill(&plan, MAP_GROUND, 25, 10, LAST, 14);
    plan_fill(&plan, letter, FOOT, 10, FOOT + 14, 14);
    plan_fill(&plan, MAP_EXIT, LAST, 10, LAST, 14);
    int frames = 0;
    double before = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        World *world =
            trial_open(&plan, seed, "[people]\nbehavior=exit\ncount=150\narea=0,0,24,24");
        trial_until_out(world, FIRST_TIMED);
        for (; world->totals.of[TOTAL_PEOPLE_OUT] < LAST_TIMED && frames < 10000; frames++) {
            trial_run(world, 1);
            before += trial_count_in(world, (Area){{FOOT - 5, 10}, {FOOT - 1, 14}});
        }
        trial_close(world);
    }
    grid_destroy(&plan);
    return (Stream){SEEDS * (LAST_TIMED - FIRST_TIMED) / (frames * FRAME_SECONDS) / 2,
                    before / frames / 4};
}

static bool test_13(void) {
    Stream level = stream_over(MAP_GROUND);
    Stream down = stream_over(flight(false));
    Stream up = stream_over(flight(true));
    bool passed = judge(down.flow, 1.05 * up.flow, level.flow,
                        "RiMEA 13: people/(m s) down, between up and on the level");
    passed &= judge(up.density, 1.2 * level.density, 6.25,
                    "RiMEA 13: people/m2 before the stairs, over that with none");
    return passed;
}

/* Two ways to an exit each: 19 m over a flight up and one down, or 39 m on the level. */
static double percent_over_stairs(int people) {
    Grid plan = plan_create(146, 15);
    plan_fill(&plan, MAP_GROUND, 0, 6, 145, 8);
    plan_fill(&plan, MAP_GROUND, 41, 0, 55, 14);
    plan_fill(&plan, flight(false), 26, 6, 35, 8);
    plan_fill(&plan, flight(true), 6, 6, 15, 8);
    plan_fill(&plan, MAP_EXIT, 0, 6, 0, 8);
    plan_fill(&plan, MAP_EXIT, 145, 6, 145, 8);
    World *world =
        trial_open(&plan, 1, "[people]\nbehavior=exit\ncount=%d\narea=41,0,55,14", people);
    trial_until_out(world, people);
    double percent = 100.0 * (double)world->totals.of[TOTAL_OUT_BY_EXIT] / people;
    trial_close(world);
    grid_destroy(&plan);
    return percent;
}

static bool test_14(void) {
    bool passed =
        judge(percent_over_stairs(3), 100, 100, "RiMEA 14: percent of 3 on the short way");
    passed &= judge(percent_over_stairs(150), 10, 90, "RiMEA 14: percent of 150 on the short way");
    return passed;
}

bool check_stairs(void) {
    bool passed = test_2_and_3(true);
    passed &= test_2_and_3(false);
    passed &= test_8();
    passed &= test_13();
    passed &= test_14();
    return passed;
}
