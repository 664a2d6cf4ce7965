/* Plans that are not straight and level, and streams that meet. */
#include "trial.h"

#include "base/text.h"

#include <math.h>

/* The mean over the seeds of the seconds until `people` are out. It destroys the plan. */
static double mean_seconds(Grid plan, int people, const char *sections) {
    double sum = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        World *world = trial_open(&plan, seed, "%s", sections);
        sum += trial_until_out(world, people);
        trial_close(world);
    }
    grid_destroy(&plan);
    return sum / SEEDS;
}

/* 500 people in a corridor of 20 m. The straight ones are 44 and 75 m long, and the bend's
 * inner and outer walls 48 and 88 m. */
bool check_corner(void) {
    enum { WIDTH = 50, SHORT = 110, LONG = 188 };
    static const char crowd[] = "[people]\nbehavior=exit\ncount=500\narea=0,0,14,49";
    Grid bend = plan_create(SHORT, SHORT);
    plan_fill(&bend, MAP_GROUND, 0, 0, SHORT - 1, WIDTH - 1);
    plan_fill(&bend, MAP_GROUND, SHORT - WIDTH, 0, SHORT - 1, SHORT - 1);
    plan_fill(&bend, MAP_EXIT, SHORT - WIDTH, SHORT - 1, SHORT - 1, SHORT - 1);
    double low = mean_seconds(plan_corridor(SHORT, WIDTH), 500, crowd);
    double high = mean_seconds(plan_corridor(LONG, WIDTH), 500, crowd);
    return judge(mean_seconds(bend, 500, crowd), low, high,
                 "RiMEA 15: seconds round a corner, between two straight runs");
}

/* The map letter at so many cells from the middle. */
typedef int Shape(double x, double y);

/* 40 m by 4 m. As in the next, people start on the grass. */
static int corridor(double x, double y) {
    return fabs(y) > 5 || x < -50 || x > 52 ? MAP_WALL
           : x > 50                         ? MAP_EXIT
           : x < -30                        ? MAP_GRASS
                                            : MAP_GROUND;
}

/* A room of 10 by 10 m, a passage of 2 m that turns left, and an exit. */
static int room_and_bend(double x, double y) {
    if (x > -40 && x < -15 && fabs(y) < 12.5) {
        return MAP_GRASS;
    }
    bool inside = (x >= -15 && x < 15 && fabs(y) < 2.5) || (x > 10 && x < 15 && y < 0 && y > -27);
    return !inside ? MAP_WALL : y < -25 ? MAP_EXIT : MAP_GROUND;
}

/* Turns the shape about the map's middle, and puts 100 people on its grass. */
static double tilted_seconds(Shape *shape, double degrees) {
    enum { SIDE = 120, PEOPLE = 100, TILT_SEEDS = 10 };
    double angle = degrees * acos(-1) / 180;
    Grid plan = plan_create(SIDE, SIDE);
    for (int cell = 0; cell < grid_size(&plan); cell++) {
        Point at = grid_point(&plan, cell);
        double x = at.x - 59.4;
        double y = at.y - 59.7;
        plan.cells[cell] =
            (char)shape(x * cos(angle) + y * sin(angle), y * cos(angle) - x * sin(angle));
    }
    double sum = 0;
    for (int seed = 1; seed <= TILT_SEEDS; seed++) {
        RandomStream random = {(uint64_t)seed, 0};
        Grid left = plan_create(SIDE, SIDE);
        Buffer people = {0};
        buffer_print(&people, "[people]\nbehavior=exit\ncount=0\n[events]\n");
        for (int placed = 0; placed < PEOPLE;) {
            int cell = (int)random_below(&random, (uint64_t)grid_size(&plan));
            if (plan.cells[cell] == MAP_GRASS && left.cells[cell] == MAP_WALL) {
                left.cells[cell] = MAP_GRASS;
                buffer_print(&people, "0 add person %d,%d\n", cell % SIDE, cell / SIDE);
                placed++;
            }
        }
        World *world = trial_open(&plan, seed, "%s", buffer_text(&people));
        sum += trial_until_out(world, PEOPLE);
        trial_close(world);
        buffer_free(&people);
        grid_destroy(&left);
    }
    grid_destroy(&plan);
    return sum / TILT_SEEDS;
}

bool check_tilts(void) {
    static const double tilts[] = {5, 11, 22.5, 33, 45};
    bool passed = true;
    for (int bent = 0; bent <= 1; bent++) {
        Shape *shape = bent ? room_and_bend : corridor;
        double level = tilted_seconds(shape, 0);
        double least = level;
        double most = level;
        for (size_t i = 0; i < COUNT_OF(tilts); i++) {
            double seconds = tilted_seconds(shape, tilts[i]);
            passed &=
                judge(seconds, 0.88 * level, 1.12 * level, "%s of %.1f s, tilted by %g degrees",
                      bent ? "Room and bend" : "Corridor", level, tilts[i]);
            least = fmin(least, seconds);
            most = fmax(most, seconds);
        }
        passed &= judge(most / least, 1, 1.12, "The longest of these times over the shortest");
    }
    return passed;
}

/* 75 people who took 65 s for a gap of 0.5 m in Wuppertal. One cell is too slow for that, and a run
 * says so in a note; all that can be asked is that two cells are too quick. */
static double gap_seconds(int width) {
    Grid plan = plan_create(14, 23);
    plan_fill(&plan, MAP_GROUND, 0, 0, 13, 16);
    plan_fill(&plan, MAP_GROUND, 6, 17, 5 + width, 19);
    plan_fill(&plan, MAP_GROUND, 0, 20, 13, 21);
    plan_fill(&plan, MAP_EXIT, 0, 22, 13, 22);
    return mean_seconds(plan, 75, "[people]\nbehavior=exit\ncount=75\narea=0,2,13,16");
}

bool check_narrow_gap(void) {
    return judge(65, gap_seconds(2), gap_seconds(1),
                 "Real seconds for 0.5 m, between two cells and one");
}

/* Two rooms with 50 people each, and a door between them. With `both_ways` they change sides; else
 * all start on the left. */
static double door_seconds(int width, int depth, bool both_ways) {
    int right = 15 + depth;
    int last = right + 14;
    Grid plan = plan_create(last + 1, 10);
    plan_fill(&plan, MAP_GROUND, 1, 0, 14, 9);
    plan_fill(&plan, MAP_GROUND, right, 0, last - 1, 9);
    plan_fill(&plan, MAP_GROUND, 15, 5 - width / 2, right, 4 - width / 2 + width);
    plan_fill(&plan, MAP_EXIT, 0, 0, 0, 9);
    plan_fill(&plan, MAP_EXIT, last, 0, last, 9);
    char sections[200];
    text_format(sections, sizeof sections,
                "[people a]\nbehavior=exit\nexit=2\ncount=%d\narea=1,0,14,9\n"
                "[people b]\nbehavior=exit\nexit=1\ncount=%d\narea=%d,0,%d,9",
                both_ways ? 50 : 100, both_ways ? 50 : 0, right, last - 1);
    return mean_seconds(plan, 100, sections);
}

bool check_opposite_streams(void) {
    static const struct {
        int width, depth;
    } doors[] = {{1, 1}, {2, 1}, {3, 1}, {5, 1}, {1, 10}, {2, 10}, {3, 10}, {5, 10}};
    bool passed = true;
    for (size_t i = 0; i < COUNT_OF(doors); i++) {
        double one_way = door_seconds(doors[i].width, doors[i].depth, false);
        passed &= judge(door_seconds(doors[i].width, doors[i].depth, true) / one_way, 0.5, 2,
                        "Both ways through %.1f m, %.1f m long: time over %.0f s one way",
                        doors[i].width * CELL_METERS, doors[i].depth * CELL_METERS, one_way);
    }
    return passed;
}
