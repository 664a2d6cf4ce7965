#include "app/pages/results/street_counts.h"

#include "base/text.h"
#include "run/models/world.h"

/* A street's count varies little from run to run, so a few runs make a map. */
enum { MAX_COUNTED_RUNS = 5, MAX_COUNTED_CELLS = 1 << 20 };

/* Whether a later candidate's counts can be set against those of the first. */
static bool is_like_first(const StreetCounts *counts, const Comparison *comparison,
                          size_t candidate, const Scenario *scenario) {
    const Candidate *candidates = comparison->candidates;
    return counts->by_cell[0] &&
           points_equal(counts->size, (Point){scenario->grid.width, scenario->grid.height}) &&
           scenario_is_street_map(scenario) == (counts->poses[0] != NULL) &&
           candidates[candidate].scale.frame_seconds == candidates[0].scale.frame_seconds;
}

/* Gives the candidate its counts, unless they would be of no use. */
static bool prepare(StreetCounts *counts, const Comparison *comparison, size_t candidate,
                    const World *world, Error *error) {
    const Grid *grid = &world->scenario.grid;
    bool on_streets = scenario_is_street_map(&world->scenario);
    size_t cells = (size_t)query_cell_count(world);
    if (candidate == 0) {
        counts->size = (Point){grid->width, grid->height};
    }
    if (cells > MAX_COUNTED_CELLS ||
        (candidate > 0 && !is_like_first(counts, comparison, candidate, &world->scenario))) {
        return true;
    }
    counts->cells[candidate] = cells;
    counts->numberings[candidate] = cell_numbering(world);
    counts->by_cell[candidate] = calloc(cells + 1, sizeof(CellUse));
    counts->poses[candidate] = on_streets ? calloc(cells + 1, sizeof(Pose)) : NULL;
    for (size_t cell = 0; counts->poses[candidate] && cell < cells; cell++) {
        counts->poses[candidate][cell] = query_cell(world, (int)cell).pose;
    }
    return (counts->by_cell[candidate] && (!on_streets || counts->poses[candidate])) ||
           FAIL_NO_MEMORY(error);
}

static bool count_run(StreetCounts *counts, const Comparison *comparison, size_t candidate,
                      size_t seed, SweepCallbacks callbacks, Error *error) {
    const Sweep *sweep = &comparison->sweep;
    Simulation run = {0};
    bool ok = sweep_start(sweep, candidate * sweep->seeds + seed, &run, error);
    const World *world = ok ? simulation_world(&run) : NULL;
    ok = ok && (seed > 0 || prepare(counts, comparison, candidate, world, error));
    while (ok && counts->by_cell[candidate] && run.frame < sweep->frames &&
           simulation_can_step(&run) && !sweep_is_canceled(callbacks)) {
        ok = simulation_step(&run, error);
        if (ok && run.frame > sweep->warmup) {
            query_add_use(world, counts->by_cell[candidate]);
        }
    }
    simulation_destroy(&run);
    return ok;
}

bool street_counts_take(StreetCounts *counts, const Comparison *comparison,
                        SweepCallbacks callbacks, Error *error) {
    const Sweep *sweep = &comparison->sweep;
    if (sweep->scenarios.count < 2 || sweep->until_empty ||
        !quantities_find(&comparison->quantities, "flow")) {
        return true;
    }
    counts->runs = MIN(sweep->seeds, MAX_COUNTED_RUNS);
    counts->frames = (int64_t)counts->runs * (sweep->frames - sweep->warmup);
    bool ok = true;
    for (size_t i = 0; ok && i < comparison->count * counts->runs; i++) {
        ok = sweep_is_canceled(callbacks) ||
             count_run(counts, comparison, i / counts->runs, i % counts->runs, callbacks, error);
    }
    return ok;
}

void street_counts_destroy(StreetCounts *counts) {
    for (size_t i = 0; i < MAX_CANDIDATES; i++) {
        free(counts->by_cell[i]);
        free(counts->poses[i]);
    }
    *counts = (StreetCounts){0};
}

/* A cell of the first candidate, for looking it up by its place. */
typedef struct Placed {
    Pose pose;
    int cell;
} Placed;

static int compare_placed(const void *first, const void *second) {
    const Placed *a = first;
    const Placed *b = second;
    return a->pose.x != b->pose.x ? (a->pose.x > b->pose.x ? 1 : -1) : a->cell - b->cell;
}

/* The nearest cell within a cell's length that leads the same way, or NONE. */
static int find_like(const Placed *by_x, size_t count, Pose pose) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = (low + high) / 2;
        low = by_x[middle].pose.x < pose.x - 1 ? middle + 1 : low;
        high = low > middle ? high : middle;
    }
    int best = NONE;
    float least = 1;
    for (size_t i = low; i < count && by_x[i].pose.x < pose.x + 1; i++) {
        Pose other = by_x[i].pose;
        float away = hypotf(other.x - pose.x, other.y - pose.y) +
                     4 * (1 - other.dx * pose.dx - other.dy * pose.dy);
        best = away < least ? by_x[i].cell : best;
        least = MIN(least, away);
    }
    return best;
}

static bool subtract_first(const StreetCounts *counts, size_t candidate, CellUse *out) {
    bool is_renumbered = counts->numberings[candidate] != counts->numberings[0];
    size_t count = counts->cells[0];
    Placed *by_x = is_renumbered ? calloc(count + 1, sizeof *by_x) : NULL;
    if (is_renumbered && !by_x) {
        return false;
    }
    for (size_t cell = 0; by_x && cell < count; cell++) {
        by_x[cell] = (Placed){counts->poses[0][cell], (int)cell};
    }
    if (by_x) {
        qsort(by_x, count, sizeof *by_x, compare_placed);
    }
    for (size_t cell = 0; cell < counts->cells[candidate]; cell++) {
        int first = by_x ? find_like(by_x, count, counts->poses[candidate][cell]) : (int)cell;
        out[cell].passes = counts->by_cell[candidate][cell].passes -
                           (first == NONE ? 0 : counts->by_cell[0][first].passes);
    }
    free(by_x);
    return true;
}

bool street_counts_subtract(const StreetCounts *counts, const Comparison *comparison,
                            size_t candidate, Difference *difference, Error *error) {
    *difference = (Difference){calloc(counts->cells[candidate] + 1, sizeof(CellUse)),
                               counts->numberings[candidate], counts->frames, ""};
    text_format(difference->words, sizeof difference->words,
                tr("Vehicles in each lane with “%s”, against “%s”. The mean of %zu runs, so "
                   "small differences may be chance."),
                comparison->candidates[candidate].name, comparison->candidates[0].name,
                counts->runs);
    return (difference->by_cell && subtract_first(counts, candidate, difference->by_cell)) ||
           FAIL_NO_MEMORY(error);
}
