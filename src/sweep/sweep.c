#include "sweep/sweep.h"

#include "base/buffer.h"
#include "base/hash.h"
#include "base/text.h"
#include "input/source.h"
#include "run/session.h"
#include "world/scenario/scenario.h"

#include <string.h>

static bool check_key(const Sweep *sweep, const char *key, bool varied, Error *error) {
    if (varied && text_same(key, "world.seed")) {
        return FAIL(error, "seeds are not varied with --vary; use --seeds N and --seed FIRST");
    }
    if (varied && source_uses_setting(key)) {
        return FAIL(error,
                    "%s cannot be varied, because a plan is read once; run a sweep for each value",
                    key);
    }
    for (size_t i = 0; i < sweep->factors.count; i++) {
        const char *other = sweep->factors.items[i].key;
        /* Dice params, which have no dot, keep their case. */
        if (strchr(key, '.') ? text_same(key, other) : strcmp(key, other) == 0) {
            return FAIL(error, "%s is given twice; keep one --set or --vary for it", key);
        }
        if (scenario_key_undoes(key, other)) {
            return FAIL(error, "%s would replace %s in every run; keep one of them", key, other);
        }
    }
    return true;
}

bool sweep_add(Sweep *sweep, const char *assignment, bool varied, Error *error) {
    Factor factor = {0};
    if (!factor_read(&factor, assignment, varied, error) ||
        !check_key(sweep, factor.key, varied, error) ||
        !(ARRAY_PUSH(&sweep->factors, factor) || FAIL_NO_MEMORY(error))) {
        factor_free(&factor);
        return false;
    }
    sweep->fixed_factors += !varied;
    return true;
}

const char *sweep_value(const Sweep *sweep, size_t combination, size_t factor) {
    for (size_t later = factor + 1; later < sweep->factors.count; later++) {
        combination /= sweep->factors.items[later].values.count;
    }
    const TextArray *values = &sweep->factors.items[factor].values;
    return values->items[combination % values->count];
}

int64_t sweep_seed(const Sweep *sweep, size_t run) {
    return sweep->first_seed + (int64_t)(run % sweep->seeds);
}

size_t sweep_count(const Sweep *sweep, bool done) {
    size_t count = 0;
    for (size_t run = sweep->shard; run < sweep->runs; run += sweep->shards) {
        count += (sweep->rows[run] != NULL) == done;
    }
    return count;
}

static bool add_settings(const Sweep *sweep, size_t combination, Setup *setup, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < sweep->factors.count; i++) {
        Buffer setting = {0};
        buffer_print(&setting, "%s=%s", sweep->factors.items[i].key,
                     sweep_value(sweep, combination, i));
        char *text = buffer_take(&setting, error);
        ok = text && setup_add_setting(setup, text, error);
        free(text);
    }
    return ok;
}

bool sweep_start(const Sweep *sweep, size_t run, Simulation *simulation, Error *error) {
    simulation->model = sweep->model;
    if (!setup_copy(&simulation->setup, &sweep->setup, error)) {
        return false;
    }
    simulation->setup.seed = sweep_seed(sweep, run);
    return add_settings(sweep, run / sweep->seeds, &simulation->setup, error) &&
           simulation_start(simulation, error);
}

static bool count_runs(Sweep *sweep, Error *error) {
    uint64_t runs = sweep->seeds;
    for (size_t i = 0; i < sweep->factors.count && runs <= SWEEP_MAX_RUNS; i++) {
        runs *= sweep->factors.items[i].values.count;
    }
    if (runs > SWEEP_MAX_RUNS) {
        return FAIL(error, "that is more than %d runs; take fewer values or seeds", SWEEP_MAX_RUNS);
    }
    sweep->rows = calloc(runs, sizeof *sweep->rows);
    sweep->runs = sweep->rows ? runs : 0;
    sweep->combinations = runs / sweep->seeds;
    return sweep->rows || FAIL_NO_MEMORY(error);
}

/* Reads the source, and starts the first run to learn its figures. */
static bool load(Sweep *sweep, const char *scenario, Error *error) {
    Setup first = {0};
    Simulation simulation = {0};
    char *text = add_settings(sweep, 0, &first, error)
                     ? source_load(scenario, (const char *const *)first.settings.items,
                                   first.settings.count, error)
                     : NULL;
    sweep->model = scene_models[session_scene_of(scenario)];
    sweep->setup =
        (Setup){.warmup = sweep->warmup, .varied = sweep->factors.count - sweep->fixed_factors};
    bool ok = text && setup_set_source(&sweep->setup, scenario, text, error) &&
              sweep_start(sweep, 0, &simulation, error);
    if (ok) {
        simulation_summarize(&simulation, &sweep->columns);
    }
    simulation_destroy(&simulation);
    free(text);
    setup_free(&first);
    return ok;
}

static void add_to_fingerprint(Sweep *sweep, const char *text) {
    sweep->fingerprint = hash_bytes(sweep->fingerprint, text, strlen(text) + 1);
}

bool sweep_open(Sweep *sweep, const char *scenario, Error *error) {
    if (!count_runs(sweep, error) || !load(sweep, scenario, error)) {
        return false;
    }
    if (sweep->until_empty && sweep->model != &world_model) {
        return FAIL(error, "--until-empty needs a scenario with people; give --frames N");
    }
    if (sweep->first_seed == SEED_UNSET) {
        const Figure *seed = figures_find(&sweep->columns, "seed");
        sweep->first_seed = seed ? seed->integer : DEFAULT_SEED;
    }
    if (sweep->first_seed > INT64_MAX - (int64_t)(sweep->seeds - 1)) {
        return FAIL(error, "the last seed would be too large; start from a smaller --seed");
    }
    Encoder encoder = {0};
    ENCODE(&encoder, "sweep", NEWEST_RULES, sweep->frames, sweep->warmup, sweep->until_empty,
           sweep->first_seed, (int64_t)sweep->seeds, (int64_t)sweep->shard, (int64_t)sweep->shards);
    sweep->fingerprint = encoder.hash;
    add_to_fingerprint(sweep, sweep->setup.text);
    for (size_t i = 0; i < sweep->columns.count; i++) {
        add_to_fingerprint(sweep, sweep->columns.items[i].name);
    }
    return true;
}

static bool check_columns(const Sweep *sweep, const Simulation *simulation, Error *error) {
    Figures figures = {0};
    simulation_summarize(simulation, &figures);
    bool same = figures.count == sweep->columns.count;
    for (size_t i = 0; same && i < figures.count; i++) {
        same = strcmp(figures.items[i].name, sweep->columns.items[i].name) == 0;
    }
    return same || FAIL(error, "these runs would not all have the same figures; sweep them apart");
}

bool sweep_check(Sweep *sweep, size_t combination, Error *error) {
    Simulation simulation = {0};
    bool ok = sweep_start(sweep, combination * sweep->seeds, &simulation, error) &&
              check_columns(sweep, &simulation, error);
    if (ok) {
        /* The state also shows a change in a file that the scenario only names. */
        sweep->fingerprint =
            hash_integer(sweep->fingerprint, (int64_t)simulation_hash(&simulation));
        for (size_t i = 0; i < simulation.setup.settings.count; i++) {
            add_to_fingerprint(sweep, simulation.setup.settings.items[i]);
        }
    }
    simulation_destroy(&simulation);
    return ok;
}

void sweep_destroy(Sweep *sweep) {
    for (size_t run = 0; run < sweep->runs; run++) {
        free(sweep->rows[run]);
    }
    free(sweep->rows);
    for (size_t i = 0; i < MAX_NOTES; i++) {
        free(sweep->note_ids[i]);
    }
    for (size_t i = 0; i < sweep->factors.count; i++) {
        factor_free(&sweep->factors.items[i]);
    }
    ARRAY_FREE(&sweep->factors);
    setup_free(&sweep->setup);
}
