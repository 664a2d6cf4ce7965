#include "app/results/street_counts.h"

#include "base/text.h"
#include "run/models/world.h"

/* A street's count varies little from run to run, so a few runs make a map. */
enum { MAX_COUNTED_RUNS = 5, MAX_COUNTED_CELLS = 1 << 20 };

/* Gives the candidate its counts, if it has a map like the first one's. */
static bool prepare(StreetCounts *counts, const Comparison *comparison, size_t candidate,
                    const Grid *grid, Error *error) {
    if (candidate == 0) {
        counts->width = grid->width;
        counts->height = grid->height;
    }
    const Candidate *candidates = comparison->candidates;
    if (grid->width != counts->width || grid->height != counts->height ||
        grid_size(grid) > MAX_COUNTED_CELLS ||
        candidates[candidate].scale.frame_seconds != candidates[0].scale.frame_seconds) {
        return true;
    }
    counts->by_cell[candidate] = calloc((size_t)grid_size(grid), sizeof(CellUse));
    return counts->by_cell[candidate] || FAIL_NO_MEMORY(error);
}

static bool count_run(StreetCounts *counts, const Comparison *comparison, size_t candidate,
                      size_t seed, SweepCallbacks callbacks, Error *error) {
    const Sweep *sweep = &comparison->sweep;
    Simulation run = {0};
    bool ok = sweep_start(sweep, candidate * sweep->seeds + seed, &run, error);
    const World *world = ok ? &((const WorldState *)run.state)->world : NULL;
    ok = ok && (seed > 0 || prepare(counts, comparison, candidate, &world->scenario.grid, error));
    while (ok && counts->by_cell[candidate] && run.frame < sweep->frames &&
           simulation_can_step(&run) && !callbacks.canceled(callbacks.context)) {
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
        ok = callbacks.canceled(callbacks.context) ||
             count_run(counts, comparison, i / counts->runs, i % counts->runs, callbacks, error);
    }
    return ok;
}

void street_counts_destroy(StreetCounts *counts) {
    for (size_t i = 0; i < MAX_CANDIDATES; i++) {
        free(counts->by_cell[i]);
    }
    *counts = (StreetCounts){0};
}

bool street_counts_subtract(const StreetCounts *counts, const Comparison *comparison,
                            size_t candidate, Difference *difference, Error *error) {
    size_t cells = (size_t)counts->width * (size_t)counts->height;
    *difference = (Difference){calloc(cells, sizeof(CellUse)), counts->width, counts->height,
                               counts->frames, ""};
    for (size_t cell = 0; difference->by_cell && cell < cells; cell++) {
        difference->by_cell[cell].passes =
            counts->by_cell[candidate][cell].passes - counts->by_cell[0][cell].passes;
    }
    text_format(difference->words, sizeof difference->words,
                tr("Vehicles in each lane with “%s”, against “%s”. The mean of %zu runs."),
                comparison->candidates[candidate].name, comparison->candidates[0].name,
                counts->runs);
    return difference->by_cell || FAIL_NO_MEMORY(error);
}
