#include "sweep/sweep.h"

#include "base/buffer.h"
#include "base/hash.h"
#include "base/text.h"
#include "input/source.h"
#include "run/models/world.h"
#include "run/session.h"
#include "sweep/quantity.h"
#include "sweep/results.h"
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

/* A name that comes again gets a number, so that its rows can be told apart. */
static bool name_scenario(Sweep *sweep, size_t index, Error *error) {
    const char *name = sweep->scenarios.items[index].name;
    int copy = 1;
    for (size_t i = 0; i < index; i++) {
        copy += strcmp(sweep->scenarios.items[i].name, name) == 0;
    }
    char value[MESSAGE_SIZE];
    text_format(value, sizeof value, copy > 1 ? "%s (%d)" : "%s", name, copy);
    text_make_printable(value);
    return factor_add_value(&sweep->factors.items[sweep->fixed_factors], value, error);
}

static bool add_scenario_factor(Sweep *sweep, Error *error) {
    if (!check_key(sweep, "scenario", false, error)) {
        return false;
    }
    Factor factor = {.key = strdup("scenario")};
    if (!factor.key || !ARRAY_PUSH(&sweep->factors, factor)) {
        factor_free(&factor);
        return FAIL_NO_MEMORY(error);
    }
    return name_scenario(sweep, 0, error);
}

bool sweep_add_scenario(Sweep *sweep, const char *name, const char *text, Error *error) {
    const Model *model = text ? &world_model : scene_models[session_scene_of(name)];
    if (sweep->model && model != sweep->model) {
        return FAIL(error, "a town and a dice game cannot be compared; sweep them apart");
    }
    sweep->model = model;
    Setup setup = {.name = strdup(name), .text = text ? strdup(text) : NULL};
    if (!setup.name || (text && !setup.text) || !ARRAY_PUSH(&sweep->scenarios, setup)) {
        setup_free(&setup);
        return FAIL_NO_MEMORY(error);
    }
    size_t index = sweep->scenarios.count - 1;
    return index == 0 ||
           ((index > 1 || add_scenario_factor(sweep, error)) && name_scenario(sweep, index, error));
}

const Setup *sweep_scenario(const Sweep *sweep, size_t combination) {
    return &sweep->scenarios.items[combination / (sweep->combinations / sweep->scenarios.count)];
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
        if (sweep_is_scenario_factor(sweep, i)) {
            continue;
        }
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
    if (!setup_copy(&simulation->setup, sweep_scenario(sweep, run / sweep->seeds), error)) {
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
    sweep->rows = calloc((size_t)runs, sizeof *sweep->rows);
    sweep->runs = sweep->rows ? (size_t)runs : 0;
    sweep->combinations = (size_t)(runs / sweep->seeds);
    return sweep->rows || FAIL_NO_MEMORY(error);
}

static bool names_scripts(const Factor *factor) {
    return text_ends_with(factor->key, ".script");
}

/* Each script that is tried may be a file, so the loader has to see them all. */
static bool add_varied_scripts(const Sweep *sweep, Setup *setup, Error *error) {
    bool ok = true;
    for (size_t i = 0; i < sweep->factors.count; i++) {
        const Factor *factor = &sweep->factors.items[i];
        for (size_t j = 1; ok && names_scripts(factor) && j < factor->values.count; j++) {
            char setting[4 * LABEL_SIZE];
            text_format(setting, sizeof setting, "%s=%s", factor->key, factor->values.items[j]);
            ok = setup_add_setting(setup, setting, error);
        }
    }
    return ok;
}

static bool read_source(const Sweep *sweep, Setup *setup, Error *error) {
    Setup first = {0};
    if (!setup->text && add_settings(sweep, 0, &first, error) &&
        add_varied_scripts(sweep, &first, error)) {
        setup->text = source_load(setup->name, (const char *const *)first.settings.items,
                                  first.settings.count, error);
    }
    setup_free(&first);
    setup->warmup = sweep->warmup;
    setup->varied = sweep->factors.count - sweep->fixed_factors - (sweep->scenarios.count > 1);
    return setup->text != NULL;
}

/* A new column goes just before the next one that is known, so `hash` stays the last. */
static bool add_columns(Figures *columns, const Figures *figures, Error *error) {
    size_t place = columns->count;
    for (size_t i = figures->count; i-- > 0;) {
        const Figure *known = figures_find(columns, figures->items[i].name);
        /* A gain is whole for one stake, and has cents for another. */
        bool widens = known && means_apply_to(known) && means_apply_to(&figures->items[i]);
        if (known ? known->kind != figures->items[i].kind && !widens
                  : columns->count == MAX_FIGURES) {
            return FAIL(error, "these runs would not all have the same figures; sweep them apart");
        }
        if (known) {
            place = (size_t)(known - columns->items);
            if (known->kind != figures->items[i].kind) {
                columns->items[place].kind = FIGURE_NUMBER;
            }
        } else {
            memmove(&columns->items[place + 1], &columns->items[place],
                    (columns->count++ - place) * sizeof(Figure));
            columns->items[place] = figures->items[i];
        }
    }
    return true;
}

/* Exits without a name are numbered in reading order, so a new one may take an old one's number.
 * `known` gathers where each number has been. */
static bool renumbers_exits(Exits *known, const Exits *exits) {
    bool moved = false;
    for (int i = 0; i < exits->count - exits->named; i++) {
        const Exit *exit = &exits->items[exits->named + i];
        if (i == known->count) {
            known->items[known->count++] = *exit;
        }
        Area a = exit->area;
        Area b = known->items[i].area;
        moved |=
            a.high.x < b.low.x || b.high.x < a.low.x || a.high.y < b.low.y || b.high.y < a.low.y;
    }
    return moved;
}

/* How many runs apart the figures may differ. Each scenario has its own, and so has each script. */
static size_t runs_with_same_figures(const Sweep *sweep) {
    for (size_t i = 0; i < sweep->factors.count; i++) {
        if (names_scripts(&sweep->factors.items[i]) && sweep->factors.items[i].values.count > 1) {
            return (size_t)sweep->seeds;
        }
    }
    return sweep->runs / sweep->scenarios.count;
}

/* Reads each scenario, and starts runs to learn their figures. */
static bool load(Sweep *sweep, Error *error) {
    bool ok = true;
    Scale first = {0};
    Exits exits = {0};
    for (size_t run = 0; ok && run < sweep->runs; run += runs_with_same_figures(sweep)) {
        Simulation simulation = {0};
        size_t scenario = run / (sweep->runs / sweep->scenarios.count);
        ok = read_source(sweep, &sweep->scenarios.items[scenario], error) &&
             sweep_start(sweep, run, &simulation, error);
        if (ok && sweep->model == &world_model) {
            const World *world = simulation_world(&simulation);
            sweep->exits_differ |= renumbers_exits(&exits, &world->scenario.exits);
            Scale scale = scale_of(world);
            first = run == 0 ? scale : first;
            sweep->scales_differ |= scale.cell_meters != first.cell_meters ||
                                    scale.frame_seconds != first.frame_seconds;
        }
        if (ok) {
            Figures figures = {0};
            simulation_summarize(&simulation, run == 0 ? &sweep->columns : &figures);
            ok = add_columns(&sweep->columns, &figures, error);
        }
        simulation_destroy(&simulation);
    }
    return ok;
}

static void add_to_fingerprint(Sweep *sweep, const char *text) {
    sweep->fingerprint = hash_text(sweep->fingerprint, text);
}

bool sweep_open(Sweep *sweep, Error *error) {
    if (!count_runs(sweep, error) || !load(sweep, error)) {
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
    for (size_t i = 0; i < sweep->scenarios.count; i++) {
        add_to_fingerprint(sweep, sweep->scenarios.items[i].text);
        if (sweep->scenarios.count > 1) {
            add_to_fingerprint(sweep, sweep->scenarios.items[i].name); /* it is in the notes */
        }
    }
    for (size_t i = 0; i < sweep->columns.count; i++) {
        add_to_fingerprint(sweep, sweep->columns.items[i].name);
    }
    return true;
}

static bool check_columns(const Sweep *sweep, const Simulation *simulation, Error *error) {
    Figures figures = {0};
    simulation_summarize(simulation, &figures);
    bool same =
        runs_with_same_figures(sweep) < sweep->runs || figures.count == sweep->columns.count;
    for (size_t i = 0; same && i < figures.count; i++) {
        same = figures_find(&sweep->columns, figures.items[i].name) != NULL;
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
    for (size_t i = 0; i < sweep->scenarios.count; i++) {
        setup_free(&sweep->scenarios.items[i]);
    }
    ARRAY_FREE(&sweep->scenarios);
}
