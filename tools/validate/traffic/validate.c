/* Prints the traffic model's results beside the expected ones, as Markdown, and fails if one is
 * off. docs/teachers/validation.md keeps the table and says where the expected values come from. */
#include "mirror.h"

#include "base/bundle.h"
#include "base/text.h"
#include "platform/writer.h"
#include "run/models/world.h"
#include "run/simulation.h"
#include "world/query/query.h"

#include <math.h>
#include <string.h>

typedef struct Report {
    Writer out;
    int misses;
} Report;

typedef struct Experiment {
    const char *scenario;
    int warmup, frames, seeds;
    const char *figure;
} Experiment;

static bool run_once(Experiment experiment, char *changes, int seed, Figures *figures,
                     Error *error) {
    Simulation simulation = {.model = &world_model,
                             .setup = {.seed = seed, .warmup = experiment.warmup}};
    bool ok = setup_set_source(&simulation.setup, "validation", experiment.scenario, error);
    for (const char *setting; ok && *(setting = text_word(&changes));) {
        ok = setup_add_setting(&simulation.setup, setting, error);
    }
    ok = ok && simulation_start(&simulation, error);
    while (ok && simulation.frame < experiment.warmup + experiment.frames) {
        ok = simulation_step(&simulation, error);
    }
    if (ok) {
        simulation_summarize(&simulation, figures);
    }
    simulation_destroy(&simulation);
    return ok;
}

static double value_of(const Figures *figures, const char *name) {
    const Figure *figure = figures_find(figures, name);
    return figure ? figure_value(figure) : NAN;
}

/* The mean over the seeds. The format gives settings with spaces between. */
static PRINTF_LIKE(2, 3) double measure(Experiment experiment, const char *format, ...) {
    double sum = 0;
    for (int seed = 1; seed <= experiment.seeds; seed++) {
        char changes[256];
        va_list arguments;
        va_start(arguments, format);
        text_format_list(changes, sizeof changes, format, arguments);
        va_end(arguments);
        Error error;
        Figures figures = {0};
        if (!run_once(experiment, changes, seed, &figures, &error)) {
            (void)fprintf(stderr, "%s\n", error_text(&error));
        }
        sum += value_of(&figures, experiment.figure);
    }
    return sum / experiment.seeds;
}

static void print_row(Report *report, const char *what, const char *expected, double measured,
                      bool holds) {
    writer_print(&report->out, "| %s | %s | %.4g%s |\n", what, expected, measured,
                 holds ? "" : " **off**");
    writer_flush(&report->out);
    report->misses += !holds;
}

static void expect_near(Report *report, const char *what, double expected, double tolerance,
                        double measured) {
    char text[64];
    print_row(report, what, text_format(text, sizeof text, "%.4g ± %.2g", expected, tolerance),
              measured, fabs(measured - expected) <= tolerance);
}

static const char ring_road[] = "[cars]\nmax_speed = 5\n[generate]\nkind = ring\nlength = 10000\n";

static void check_ring(Report *report) {
    static const double densities[] = {0.05, 0.1, 0.2, 0.5, 0.8};
    static const double flows[][5] = {{0.2368, 0.4684, 0.4786, 0.3239, 0.1411},
                                      {0.2240, 0.3168, 0.2931, 0.2004, 0.0896}};
    Experiment ring = {ring_road, 20000, 50000, 1, "flow"};
    char what[96];
    for (size_t i = 0; i < 2 * COUNT_OF(densities); i++) {
        size_t row = i / COUNT_OF(densities);
        double density = densities[i % COUNT_OF(densities)];
        double dawdle = 0.25 * (double)(row + 1);
        expect_near(
            report,
            text_format(what, sizeof what, "Ring flow, dawdle %g, density %g", dawdle, density),
            flows[row][i % COUNT_OF(densities)], 0.002,
            measure(ring, "cars.dawdle=%g cars.density=%g", dawdle, density));
    }
    ring.frames = 5000;
    for (int tenths = 1; tenths <= 7; tenths += 3) {
        double density = tenths / 10.0;
        expect_near(report,
                    text_format(what, sizeof what,
                                "Ring flow, max_speed 1, dawdle 0.25, density %g", density),
                    (1 - sqrt(1 - 4 * 0.75 * density * (1 - density))) / 2, 0.002,
                    measure(ring, "cars.max_speed=1 cars.dawdle=0.25 cars.density=%g", density));
        expect_near(report,
                    text_format(what, sizeof what, "Ring flow, no dawdling, density %g", density),
                    MIN(5 * density, 1 - density), 1e-9,
                    measure(ring, "cars.dawdle=0 cars.density=%g", density));
    }
}

static void check_slow_to_start(Report *report) {
    static const char changes[] =
        "cars.density=0.1 cars.dawdle=0.015625 cars.start_dawdle=0.75 cars.spacing=";
    Experiment ring = {ring_road, 20000, 50000, 1, "flow"};
    expect_near(report, "Slow to start, from even spacing", 0.498, 0.004,
                measure(ring, "%seven", changes));
    expect_near(report, "Slow to start, from one jam", 0.224, 0.004,
                measure(ring, "%spacked", changes));
}

/* At max_speed 1 without dawdling, a queue leaves at one car in two frames. */
static void check_webster(Report *report) {
    static const char road[] =
        "[cars]\nmax_speed = 1\ndawdle = 0\ninflow = 0.1\n[lights]\namber = 0\nall_red = 0\n"
        "[map]\n>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>*>>>>>\n";
    const double arrivals = 0.1;
    const double saturation = 0.5;
    Experiment signal = {road, 1000, 200000, 1, "travel_time"};
    double unhindered = measure(signal, "lights.green_ew=1000000 lights.green_ns=1");
    for (int green = 30; green <= 60; green += 30) {
        double cycle = green + 40;
        double delay = cycle * pow(1 - green / cycle, 2) / (2 * (1 - arrivals / saturation));
        char what[96];
        expect_near(report,
                    text_format(what, sizeof what,
                                "Delay at a light, %d green and 40 red (Webster)", green),
                    delay, 0.1 * delay,
                    measure(signal, "lights.green_ew=%d lights.green_ns=40", green) - unhindered);
    }
}

static void check_policies(Report *report, double density, double least_cut) {
    static const int greens[] = {2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30, 45};
    Experiment grid = {"[cars]\n[generate]\nkind = grid\ncolumns = 10\nrows = 10\nblock = 20\n",
                       500, 2000, 3, "stopped_share"};
    double best = 1;
    int best_green = 0;
    for (size_t i = 0; i < COUNT_OF(greens); i++) {
        double stopped = measure(grid, "cars.density=%g lights.green=%d", density, greens[i]);
        best_green = stopped < best ? greens[i] : best_green;
        best = MIN(best, stopped);
    }
    char what[96];
    char expected[32];
    text_format(what, sizeof what,
                "10 × 10 grid, density %g: stopped share at the best fixed green (%d)", density,
                best_green);
    print_row(report, what, "", best, true);
    double adaptive =
        100 * (1 - measure(grid, "cars.density=%g lights.control=adaptive", density) / best);
    double pressure =
        100 * (1 - measure(grid, "cars.density=%g lights.control=pressure", density) / best);
    print_row(report, "… cut by `adaptive`, in %",
              text_format(expected, sizeof expected, "at least %g", least_cut), adaptive,
              adaptive >= least_cut);
    print_row(report, "… cut by `pressure`, in %", "above 0", pressure, pressure > 0);
}

static void check_buses(Report *report) {
    Experiment line = {bundle_find("bunching", ".town")->text, 3000, 6000, 5, "bus_bunching"};
    double loose = measure(line, "buses.hold=0");
    double held = measure(line, "buses.hold=35");
    print_row(report, "`bunching`: spread of headways over their mean", "above 0.5", loose,
              loose > 0.5);
    print_row(report, "… with `hold = 35`", "below 0.25", held, held < 0.25);
}

/* People and traffic could also block each other without a gridlock; the longest wait shows that.
 */
static void check_town(Report *report) {
    enum { SEEDS = 20 };
    int locked = 0;
    double longest = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        Error error;
        Figures figures = {0};
        Experiment town = {bundle_find("town", ".town")->text, 0, 100000, 1, NULL};
        bool ok = run_once(town, (char[]){""}, seed, &figures, &error);
        locked += !ok || !isnan(value_of(&figures, "gridlock"));
        longest = fmax(longest, value_of(&figures, "longest_wait"));
    }
    print_row(report, "`town`, 100,000 frames: seeds of 20 with a gridlock", "0", locked,
              locked == 0);
    print_row(report, "… the longest that any vehicle stood, in frames", "below 1,000", longest,
              longest < 1000);
}

/* The lone car's way leads through junctions. */
static void check_limits(Report *report) {
    static const int limits[] = {10, 30, 50, 100};
    static const char streets[] =
        "[world]\nwrap = both\n[cars]\ncount = 1\nmax_speed = 5\n[zone]\n[map]\n"
        "...v^...\n...v^...\n...v^...\n<<<++<<<\n>>>++>>>\n...v^...\n...v^...\n...v^...\n";
    static const char road[] =
        "[cars]\ninflow = 1\n[zone]\narea = 20,0,39,0\n[detector]\nat = 50,0\n[map]\n"
        ">>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>\n";
    Experiment lone = {streets, 100, 10000, 3, "vehicle_km_per_hour"};
    Experiment queue = {road, 500, 20000, 3, "detector_flow"};
    char what[96];
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        expect_near(
            report,
            text_format(what, sizeof what, "A lone car under a limit of %d km/h", limits[i]),
            limits[i], 0.05 * limits[i], measure(lone, "zone.speed_limit=%d", limits[i]));
    }
    double above = 3600 * measure(queue, "zone.speed_limit=0");
    print_row(report, "Cars an hour out of a queue", "", above, true);
    for (int limit = 30; limit > 0; limit -= 10) {
        double flow = 3600 * measure(queue, "zone.speed_limit=%d", limit);
        print_row(report, text_format(what, sizeof what, "… through a limit of %d km/h", limit),
                  "fewer", flow, flow > 0 && flow < above);
        above = flow;
    }
}

/* One lane, with a light, and a way round it that is longer and has a limit. */
static const char two_routes[] =
    "[place a]\nat = 0,0\n[place b]\nat = 47,0\n[trips]\nfrom = a\nto = b\n"
    "[zone]\narea = 4,1,43,3\nspeed_limit = 40\n[lights]\ngreen_ew = 8\ngreen_ns = 6\n[map]\n"
    ">>>>+>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>*>>>>>>>+>>>>\n"
    "....v......................................^....\n"
    "....v......................................^....\n"
    "....>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>^....\n";

/* The mean time on the way round over that on the direct one. It follows each car by its cells. */
static double compare_routes(const char *setting, int seed, double *share_round) {
    enum { WARMUP = 1000, FRAMES = 20000 };
    Simulation run = {.model = &world_model, .setup.seed = seed};
    Error error;
    int *frames = calloc(FRAMES, sizeof(int)); /* by id, as is the next */
    bool *went_round = calloc(FRAMES, sizeof(bool));
    bool ok = frames && went_round &&
              setup_set_source(&run.setup, "validation", two_routes, &error) &&
              setup_add_setting(&run.setup, setting, &error) && simulation_start(&run, &error);
    double sums[2] = {0};
    double counts[2] = {0};
    while (ok && run.frame < FRAMES && simulation_step(&run, &error)) {
        const World *world = &((const WorldState *)run.state)->world;
        int section = scenario_group_section(&world->scenario, 0);
        SectionCounts cars = query_counts(world, section);
        for (int i = 0; i < cars.on_map + cars.departed; i++) {
            ActorInfo car = query_actor(world, section, i);
            frames[car.id]++;
            went_round[car.id] |= car.at.y > 0;
            if (i >= cars.on_map && run.frame > WARMUP) {
                sums[went_round[car.id]] += frames[car.id];
                counts[went_round[car.id]]++;
            }
        }
    }
    if (!ok && frames && went_round) {
        (void)fprintf(stderr, "%s\n", error_text(&error));
    }
    simulation_destroy(&run);
    free(frames);
    free(went_round);
    *share_round = counts[1] / (counts[0] + counts[1]);
    return sums[1] / counts[1] / (sums[0] / counts[0]);
}

static void check_equilibrium(Report *report) {
    static const char *const rates[] = {"0.25", "0.3", "0.35", "0.4"};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        char setting[32];
        char what[128];
        double share;
        double ratio = compare_routes(
            text_format(setting, sizeof setting, "trips.rate=%s", rates[i]), 1, &share);
        expect_near(
            report,
            text_format(
                what, sizeof what,
                "Two routes at rate %s, %.0f%% on the longer: its time over the other's (Wardrop)",
                rates[i], 100 * share),
            1, 0.1, ratio);
    }
}

static void check_braess(Report *report) {
    enum { SEEDS = 20 };
    const double t_of_19 = 2.093; /* Student's, for 95% */
    Experiment town = {bundle_find("braess", ".town")->text, 600, 3000, 1, NULL};
    double sum = 0;
    double squares = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        Error error;
        Figures open = {0};
        Figures closed = {0};
        bool ok = run_once(town, (char[]){""}, seed, &open, &error) &&
                  run_once(town, (char[]){"zone.new_road.closed=on"}, seed, &closed, &error);
        double loss =
            ok ? value_of(&open, "trips_seconds") - value_of(&closed, "trips_seconds") : NAN;
        sum += loss;
        squares += loss * loss;
    }
    double mean = sum / SEEDS;
    double low = mean - t_of_19 * sqrt((squares - sum * mean) / (SEEDS - 1) / SEEDS);
    print_row(report, "`braess`, 20 seeds: seconds that the new road adds to a trip", "", mean,
              true);
    print_row(report, "… the lower end of the 95% interval", "above 0", low, low > 0);
}

/* Speeding up by one cell a frame to 3 loses one frame. */
static void check_lone_trip(Report *report) {
    Experiment trip = {
        "[place a]\nat = 0,0\n[place b]\nat = 600,0\n[zone]\n[trips]\nfrom = a\nto = b\n"
        "rate = 1\ncount = 1\ndawdle = 0\n[generate]\nlength = 1000\n",
        0, 1000, 1, "trips_seconds"};
    expect_near(report, "A lone trip of 4.5 km at 81 km/h, in seconds", 201, 1,
                measure(trip, "zone.speed_limit=0"));
    expect_near(report, "… under a limit of 30 km/h", 540, 1, measure(trip, "zone.speed_limit=30"));
}

static void check_mirror_image(Report *report) {
    enum { SEEDS = 20 };
    int mirrored = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        mirrored += sides_mirror_each_other(seed);
    }
    print_row(report,
              "Keeping left, with trips and zones: seeds of 20 that mirror all 2,000 frames", "20",
              mirrored, mirrored == SEEDS);
}

int main(void) {
    Report report = {0};
    Error error;
    bool ok = writer_open(&report.out, "-", &error);
    if (ok) {
        writer_print(&report.out, "| Traffic | Expected | Measured |\n|---|---|---|\n");
        check_policies(&report, 0.05, 35);
        check_policies(&report, 0.1, 15);
        check_webster(&report);
        check_limits(&report);
        check_buses(&report);
        check_town(&report);
        check_lone_trip(&report);
        check_equilibrium(&report);
        check_braess(&report);
        check_mirror_image(&report);
        check_slow_to_start(&report);
        check_ring(&report);
    }
    return ok && writer_close(&report.out, &error) && report.misses == 0 ? EXIT_SUCCESS
                                                                         : EXIT_FAILURE;
}
