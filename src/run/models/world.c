#include "run/models/world.h"

static void destroy(void *memory) {
    WorldState *state = memory;
    world_destroy(&state->world);
    free(state);
}

static bool load(World *world, const Setup *setup, Error *error) {
    Scenario scenario;
    bool ok = scenario_read_under(&scenario, setup->rules, setup->name, setup->text, error);
    scenario.may_be_draft = setup->may_be_draft;
    for (size_t i = 0; ok && i < setup->settings.count; i++) {
        ok = scenario_override(&scenario, setup->settings.items[i], error);
    }
    ok = ok && scenario_finish(&scenario, error) &&
         world_create(world, &scenario,
                      setup->seed == SEED_UNSET ? scenario_world(&scenario)->seed : setup->seed,
                      error);
    scenario_destroy(&scenario);
    return ok;
}

static void *create(const Setup *setup, Error *error) {
    WorldState *state = calloc(1, sizeof *state);
    if (!state) {
        error_set_no_memory(error);
        return NULL;
    }
    if (!load(&state->world, setup, error) ||
        !attempt_begin(&state->attempt, &state->world, setup->settings.items, setup->settings.count,
                       error)) {
        destroy(state);
        return NULL;
    }
    state->warmup = setup->warmup;
    return state;
}

static bool apply(void *memory, const char *text, Error *error) {
    WorldState *state = memory;
    Command command;
    return command_parse(text, &command, error) &&
           attempt_apply(&state->attempt, &state->world, &command, error);
}

static bool is_edit(const char *text) {
    Command command;
    Error ignored;
    return command_parse(text, &command, &ignored) && command.kind->kept != KEPT_NEVER;
}

static bool finished(const void *memory) {
    const WorldState *state = memory;
    return attempt_is_over(&state->attempt, &state->world);
}

static bool step(void *memory, Error *error) {
    WorldState *state = memory;
    Totals before = state->world.totals;
    if (!world_step(&state->world, error)) {
        return false;
    }
    if (state->world.now.frame <= state->warmup) {
        state->after_warmup = state->world.totals;
    }
    attempt_follow(&state->attempt, &state->world);
    state->latest = measure_averages(&before, &state->world.totals);
    return true;
}

static void encode(const void *memory, Encoder *encoder) {
    const WorldState *state = memory;
    world_encode(&state->world, encoder);
    /* Saved but not hashed: how a run is measured is no part of what happens in it. */
    totals_encode(&state->after_warmup, "after_warmup", &(Encoder){.text = encoder->text});
    attempt_encode(&state->attempt, encoder);
}

static bool decode(void *memory, Decoder *decoder, Error *error) {
    WorldState *state = memory;
    if (!world_decode(&state->world, decoder, error)) {
        return false;
    }
    totals_decode(&state->after_warmup, "after_warmup", decoder);
    attempt_decode(&state->attempt, &state->world, decoder);
    return true;
}

static void summarize(const void *memory, Figures *figures) {
    const WorldState *state = memory;
    measure_world(&state->world, &state->after_warmup, figures);
    attempt_summarize(&state->attempt, &state->world, figures);
}

static void measure_frame(const void *memory, Figures *figures) {
    const WorldState *state = memory;
    const Averages *now = &state->latest;
    figures_number(figures, "flow_now", now->flow);
    figures_number(figures, "vehicle_speed_now", now->vehicle_speed);
    figures_number(figures, "person_speed_now", now->person_speed);
    figures_number(figures, "stopped_share_now", now->stopped_share);
}

const Model world_model = {
    .name = "world",
    .create = create,
    .destroy = destroy,
    .apply = apply,
    .is_edit = is_edit,
    .finished = finished,
    .step = step,
    .encode = encode,
    .decode = decode,
    .summarize = summarize,
    .measure_frame = measure_frame,
};
