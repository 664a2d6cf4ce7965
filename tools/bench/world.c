/* `make bench-world`: the world's speed beside plain loops, and how it grows. The arguments are
 * SUMO's updates a second, without and with trips, or empty; and then the parts to run, if not all.
 * Each figure is the best of some rounds, in processor time. A round takes every work in turn, so
 * that a slow spell of the machine spoils no ratio. */
#include "plain.h"

#include "base/text.h"
#include "platform/clock.h"
#include "platform/threads.h"
#include "platform/writer.h"
#include "run/models/world.h"
#include "run/simulation.h"
#include "sweep/comparison.h"

#include <math.h>

enum { ROUNDS = 7, FEWEST_FRAMES = 64 /* so that one checksum is among them */ };
static const double UPDATES = 3e7;

#define GRID(columns, rows, cars)                                                                  \
    "[cars]\ncount = " #cars "\n[generate]\nkind = grid\nblock = 20\ncolumns = " #columns          \
    "\nrows = " #rows
#define TRIPS(columns, rows, rate)                                                                 \
    "[trips]\nrate = " #rate "\n[generate]\nkind = grid\nblock = 20\ncolumns = " #columns          \
    "\nrows = " #rows
#define FIELD(side, people)                                                                        \
    "[people]\ncount = " #people "\n[generate]\nkind = field\nwidth = " #side "\nheight = " #side

#define SCRIPTED(side, people, script)                                                             \
    "[people all]\nscript = s\ncount = " #people "\n[script s]\n" script                           \
    "\n[generate]\nkind = field\nwidth = " #side "\nheight = " #side
#define WANDERER "while 1\nroll way = d4\nfor i = 1 to 5\ngo way\nend\nend"
#define COUNTER "n = near(all, 3)\nroll way = d4\ngo way"
#define SEEKER "n = toward(all)\nroll way = d4\ngo way"

typedef enum WorkId {
    PLAIN_RING,
    RING,
    TOWN,
    TOWN_OF_TRIPS,
    TENFOLD_TOWN,
    TENFOLD_TRIPS,
    CITY,
    PLAIN_CROWD,
    CROWD,
    TENFOLD_CROWD,
    TENFOLD_AREA,
    PLAIN_MILLION,
    MILLION,
    SCRIPTED_CROWD,
    NEAR,
    TENFOLD_NEAR,
    TOWARD,
    TENFOLD_TOWARD,
    WORK_IDS
} WorkId;

/* A scenario, or else a plain loop with its sizes. */
typedef struct Work {
    const char *scenario;
    double (*loop)(int size, int actors, double updates);
    int size, actors;
    int warmup; /* frames that are not timed, in which the town fills */
} Work;

static const Work works[WORK_IDS] = {
    [PLAIN_RING] = {.loop = plain_ring, 10000, 2000},
    [RING] = {.scenario =
                  "[cars]\ncount = 2000\nmax_speed = 5\ndawdle = 0.25\n[generate]\nlength = 10000"},
    [TOWN] = {.scenario = GRID(30, 30, 8000)},
    [TOWN_OF_TRIPS] = {.scenario = TRIPS(30, 30, 22), .warmup = 1000},
    [TENFOLD_TOWN] = {.scenario = GRID(100, 90, 80000)},
    [TENFOLD_TRIPS] = {.scenario = TRIPS(100, 90, 85), .warmup = 1500},
    [CITY] = {.scenario = GRID(335, 335, 1000000)},
    [PLAIN_CROWD] = {.loop = plain_walkers, 316, 10000},
    [CROWD] = {.scenario = FIELD(316, 10000)},
    [TENFOLD_CROWD] = {.scenario = FIELD(1000, 100000)},
    [TENFOLD_AREA] = {.scenario = FIELD(1000, 10000)},
    [PLAIN_MILLION] = {.loop = plain_walkers, 3162, 1000000},
    [MILLION] = {.scenario = FIELD(3162, 1000000)},
    [SCRIPTED_CROWD] = {.scenario = SCRIPTED(316, 10000, WANDERER)},
    [NEAR] = {.scenario = SCRIPTED(316, 3000, COUNTER)},
    [TENFOLD_NEAR] = {.scenario = SCRIPTED(316, 30000, COUNTER)},
    [TOWARD] = {.scenario = SCRIPTED(316, 3000, SEEKER)},
    [TENFOLD_TOWARD] = {.scenario = SCRIPTED(316, 30000, SEEKER)},
};

typedef struct Timing {
    double rate; /* actors updated a second */
    double cells, actors;
    double bytes_an_actor; /* of a vehicle, with its share of the room for working out a frame */
} Timing;

static bool time_world(const Work *work, double updates, Timing *timing, Error *error) {
    Simulation simulation = {.model = &world_model, .setup.seed = 1};
    bool ok = setup_set_source(&simulation.setup, "bench", work->scenario, error) &&
              simulation_start(&simulation, error);
    if (ok) {
        const World *world = &((const WorldState *)simulation.state)->world;
        while (ok && simulation.frame < work->warmup) {
            ok = simulation_step(&simulation, error);
        }
        int64_t before =
            world->totals.of[TOTAL_VEHICLE_FRAMES] - world->totals.of[TOTAL_OUTSIDE_FRAMES];
        timing->actors = (double)(traffic_count(&world->traffic) + crowd_count(&world->crowd));
        timing->cells = grid_size(&world->scenario.grid);
        double frames = MAX(ceil(updates / timing->actors), FEWEST_FRAMES);
        double start = cpu_seconds();
        while (ok && (double)simulation.frame < work->warmup + frames) {
            ok = simulation_step(&simulation, error);
        }
        if (work->warmup > 0) { /* the number of cars varies */
            timing->actors = (double)(world->totals.of[TOTAL_VEHICLE_FRAMES] -
                                      world->totals.of[TOTAL_OUTSIDE_FRAMES] - before) /
                             frames;
        }
        timing->rate = timing->actors * frames / (cpu_seconds() - start);
        timing->bytes_an_actor =
            (double)VEHICLE_BYTES +
            (double)(2 * sizeof(Pending) * world->traffic.by_junction.count) / timing->actors;
    }
    simulation_destroy(&simulation);
    return ok;
}

static void require(bool ok, const Error *error) {
    if (!ok) {
        (void)fprintf(stderr, "%s\n", error_text(error));
        exit(EXIT_FAILURE);
    }
}

static Timing time_work(WorkId id, double updates) {
    const Work *work = &works[id];
    Timing timing = {0};
    Error error;
    if (work->loop) {
        timing.rate = work->loop(work->size, work->actors, 2 * updates);
    } else {
        require(time_world(work, updates, &timing, &error), &error);
    }
    return timing;
}

/* First, and from small to large, because it reads the peak of memory. */
static void bench_memory(Writer *out) {
    time_work(TOWN, UPDATES / 10);
    double brief = peak_bytes();
    time_work(TOWN, UPDATES);
    writer_print(out, "%-34s %6.2f times the memory\n", "ten times the frames",
                 peak_bytes() / brief);
    time_work(TOWN_OF_TRIPS, 0);
    double few = peak_bytes();
    time_work(TENFOLD_TRIPS, 0);
    writer_print(out, "%-34s %6.2f times the memory\n", "ten times the trips and junctions",
                 peak_bytes() / few);
    Timing city = time_work(CITY, 0);
    writer_print(out, "%-34s %6.1f bytes a vehicle, and %.1f a cell at the peak\n",
                 "a city of a million cars", city.bytes_an_actor,
                 (peak_bytes() - city.actors * city.bytes_an_actor) / city.cells);
    writer_flush(out);
}

static void print_ratio(Writer *out, const char *what, double rate, const char *other,
                        double other_rate) {
    writer_print(out, "%-34s %6.1f M/s  %6.2f of %s (%.3g M/s)\n", what, rate / 1e6,
                 rate / other_rate, other, other_rate / 1e6);
}

static void print_growth(Writer *out, const char *what, Timing large, Timing small) {
    writer_print(out, "%-34s %6.2f times the time\n", what,
                 (large.actors / large.rate) / (small.actors / small.rate));
}

static void time_works(WorkId first, WorkId last, Timing best[WORK_IDS]) {
    for (int round = 0; round < ROUNDS; round++) {
        for (WorkId id = first; id <= last; id++) {
            Timing timing = time_work(id, id >= NEAR ? UPDATES / 50 : UPDATES);
            best[id] = timing.rate > best[id].rate ? timing : best[id];
        }
    }
}

static void bench_traffic(Writer *out, double sumo, double sumo_trips) {
    Timing best[WORK_IDS] = {0};
    time_works(PLAIN_RING, TENFOLD_TOWN, best);
    print_ratio(out, "ring, 2,000 cars", best[RING].rate, "the plain ring", best[PLAIN_RING].rate);
    print_ratio(out, "30 x 30 grid, 8,000 cars", best[TOWN].rate, "the plain ring",
                best[PLAIN_RING].rate);
    if (sumo > 0) {
        print_ratio(out, "", best[TOWN].rate, "SUMO", sumo);
    }
    char trips[64];
    print_ratio(out,
                text_format(trips, sizeof trips, "the same grid, %.0f cars on trips",
                            best[TOWN_OF_TRIPS].actors),
                best[TOWN_OF_TRIPS].rate, "turning at random", best[TOWN].rate);
    if (sumo_trips > 0) {
        print_ratio(out, "", best[TOWN_OF_TRIPS].rate, "SUMO with trips", sumo_trips);
    }
    print_growth(out, "ten times the cars and streets", best[TENFOLD_TOWN], best[TOWN]);
    writer_flush(out);
}

static void bench_people(Writer *out) {
    Timing best[WORK_IDS] = {0};
    time_works(PLAIN_CROWD, TENFOLD_TOWARD, best);
    print_ratio(out, "10,000 wanderers", best[CROWD].rate, "the plain walkers",
                best[PLAIN_CROWD].rate);
    print_ratio(out, "a million wanderers", best[MILLION].rate, "the plain walkers",
                best[PLAIN_MILLION].rate);
    print_ratio(out, "10,000 scripted wanderers", best[SCRIPTED_CROWD].rate, "the built-in ones",
                best[CROWD].rate);
    print_ratio(out, "30,000 who ask near", best[TENFOLD_NEAR].rate, "3,000", best[NEAR].rate);
    print_ratio(out, "30,000 who ask toward", best[TENFOLD_TOWARD].rate, "3,000",
                best[TOWARD].rate);
    print_growth(out, "ten times the wanderers and field", best[TENFOLD_CROWD], best[CROWD]);
    print_growth(out, "ten times the empty area", best[TENFOLD_AREA], best[CROWD]);
    writer_flush(out);
}

static void start_work(Simulation *simulation, WorkId id) {
    Error error;
    *simulation = (Simulation){.model = &world_model, .setup.seed = 1};
    require(setup_set_source(&simulation->setup, "bench", works[id].scenario, &error) &&
                simulation_start(simulation, &error),
            &error);
}

/* By the clock on the wall. */
static double frames_a_second(Simulation *simulation, int threads, int64_t frames) {
    Error error;
    ((WorldState *)simulation->state)->world.threads = threads;
    double start = monotonic_seconds();
    for (int64_t i = 0; i < frames; i++) {
        require(simulation_step(simulation, &error), &error);
    }
    return (double)frames / (monotonic_seconds() - start);
}

/* It slows down as cars that are neighbors in memory drive apart. */
static void bench_city(Writer *out) {
    enum { LATE = 2000, TURNS = 3 };
    Simulation alone;
    Simulation shared;
    double start = cpu_seconds();
    start_work(&alone, CITY);
    writer_print(out, "%-34s %6.2f s to load\n", "a city of a million cars", cpu_seconds() - start);
    start_work(&shared, CITY);
    double one = frames_a_second(&alone, 1, FEWEST_FRAMES);
    double two = frames_a_second(&shared, 2, FEWEST_FRAMES);
    writer_print(out, "%-34s %6.1f frames/s on two threads, %.2f times one, with %s hash\n",
                 "  at the start", two, two / one,
                 simulation_hash(&alone) == simulation_hash(&shared) ? "the same" : "ANOTHER");
    writer_flush(out);
    simulation_destroy(&alone);
    frames_a_second(&shared, 2, LATE - FEWEST_FRAMES);
    one = two = 0;
    for (int turn = 0; turn < TURNS; turn++) {
        two = fmax(two, frames_a_second(&shared, 2, FEWEST_FRAMES));
        one = fmax(one, frames_a_second(&shared, 1, FEWEST_FRAMES));
    }
    writer_print(out, "%-34s %6.1f frames/s on two threads, %.2f times one\n", "  from frame 2,000",
                 two, two / one);
    writer_flush(out);
    simulation_destroy(&shared);
}

/* The seconds that a command takes which draws a street across a block. */
static double time_painting(WorkId id) {
    enum { STROKES = 25, TILE = 22 };
    Simulation simulation;
    Error error;
    bool ok = true;
    start_work(&simulation, id);
    frames_a_second(&simulation, 1, works[id].warmup);
    double seconds = 0;
    for (int i = 0; ok && i < STROKES; i++) {
        char command[64];
        int y = (i + 1) * TILE - 1;
        text_format(command, sizeof command, "road 230,%d 252,%d", y, y);
        double start = cpu_seconds();
        ok = simulation_apply(&simulation, command, &error);
        seconds += cpu_seconds() - start;
        ok = ok && simulation_step(&simulation, &error);
    }
    simulation_destroy(&simulation);
    return ok ? seconds / STROKES : NAN;
}

static void bench_painting(Writer *out) {
    double small = INFINITY;
    double large = INFINITY;
    double trips = INFINITY;
    for (int round = 0; round < 3; round++) {
        small = fmin(small, time_painting(TOWN));
        large = fmin(large, time_painting(TENFOLD_TOWN));
        trips = fmin(trips, time_painting(TOWN_OF_TRIPS));
    }
    writer_print(out, "%-34s %6.2f ms, %.2f ms with trips, %.2f ms at ten times the map\n",
                 "painting a road on the grid", 1e3 * small, 1e3 * trips, 1e3 * large);
    writer_flush(out);
}

/* 10,000 people leave a hall of 300 x 300 cells by a door of 4 m in each wall. It is slowest at the
 * start, while they are all over it. */
static void bench_hall(Writer *out) {
    enum { START = 100 }; /* frames */
    static const char hall[] = FIELD(300, 10000) "\n[world]\nwrap = none\n[events]\n"
                                                 "0 fill 145,0 154,0 X\n0 fill 145,299 154,299 X\n"
                                                 "0 fill 0,145 0,154 X\n0 fill 299,145 299,154 X\n"
                                                 "0 set people.behavior exit";
    Simulation simulation = {.model = &world_model, .setup.seed = 1};
    Error error;
    bool ok = setup_set_source(&simulation.setup, "bench", hall, &error) &&
              simulation_start(&simulation, &error);
    double start = cpu_seconds();
    double first = 0;
    while (ok && crowd_count(&((const WorldState *)simulation.state)->world.crowd) > 0) {
        ok = simulation_step(&simulation, &error);
        first = simulation.frame == START ? cpu_seconds() - start : first;
    }
    require(ok, &error);
    writer_print(out, "%-34s %6.0f frames/s, and %.0f in the first %d of %d\n",
                 "10,000 leave a hall", (double)simulation.frame / (cpu_seconds() - start),
                 START / first, START, (int)simulation.frame);
    writer_flush(out);
    simulation_destroy(&simulation);
}

/* What the Results page does, by the clock on the wall and in processor time. */
static void bench_comparison(Writer *out, int threads) {
    double best = INFINITY;
    double best_cpu = INFINITY;
    for (int round = 0; round < 3; round++) {
        Comparison comparison = {
            .sweep = {.frames = 100000, .until_empty = true, .first_seed = 1, .seeds = 20},
            .count = 1};
        Error error;
        double start = monotonic_seconds();
        double cpu_start = cpu_seconds();
        if (!sweep_add_scenario(&comparison.sweep, "school", NULL, &error) ||
            !comparison_run(&comparison, threads, (SweepCallbacks){0}, &error)) {
            (void)fprintf(stderr, "%s\n", error_text(&error));
            exit(EXIT_FAILURE);
        }
        best = fmin(best, monotonic_seconds() - start);
        best_cpu = fmin(best_cpu, cpu_seconds() - cpu_start);
        comparison_destroy(&comparison);
    }
    writer_print(out, "%-34s %6.2f s on %d of the cores, %.2f s of processor time\n",
                 "20 seeds of school, until empty", best, threads, best_cpu);
    writer_flush(out);
}

static bool is_wanted(const char *part, int argc, char **argv) {
    bool named = argc <= 3;
    for (int i = 3; i < argc; i++) {
        named |= text_same(argv[i], part);
    }
    return named;
}

int main(int argc, char **argv) {
    double sumo = 0;
    double sumo_trips = 0;
    Writer out;
    Error error;
    if (!writer_open(&out, "-", &error)) {
        return EXIT_FAILURE;
    }
    if (argc < 3 || !text_to_decimal(argv[1], &sumo) || !text_to_decimal(argv[2], &sumo_trips)) {
        writer_print(&out, "SUMO is left out.\n");
    }
    if (is_wanted("memory", argc, argv)) {
        bench_memory(&out);
    }
    if (is_wanted("painting", argc, argv)) {
        bench_painting(&out);
    }
    if (is_wanted("drills", argc, argv)) {
        bench_hall(&out);
        bench_comparison(&out, 1);
        bench_comparison(&out, processor_count());
    }
    if (is_wanted("traffic", argc, argv)) {
        bench_traffic(&out, sumo, sumo_trips);
    }
    if (is_wanted("city", argc, argv)) {
        bench_city(&out);
    }
    if (is_wanted("people", argc, argv)) {
        bench_people(&out);
    }
    return writer_close(&out, &error) ? EXIT_SUCCESS : EXIT_FAILURE;
}
