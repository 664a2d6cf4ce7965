#include "run/models/world.h"

#include "world/editing/editing.h"
#include "world/standstill.h"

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

static void add_notes(const void *memory, Notes *notes) {
    const WorldState *state = memory;
    world_add_standstill_notes(&state->world, notes);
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
    .add_notes = add_notes,
};

static bool repeat_edits(World *world, const Simulation *simulation, Buffer *events, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < simulation_command_count(simulation); i++) {
        const char *text = simulation_command(simulation, i).text;
        Command command;
        ok = command_parse(text, &command, error) && world_apply(world, &command, error);
        if (ok && command.kind->kept == KEPT_AS_EVENT) {
            buffer_print(events, "0 %s\n", text);
        }
    }
    return ok && (!events->failed || FAIL_NO_MEMORY(error));
}

static bool check_opens(const Buffer *text, Error *error) {
    char name[] = ""; /* so a mistake is located as ":LINE: ", after the words below */
    Setup setup = {.name = name, .text = text->data, .seed = SEED_UNSET, .may_be_draft = true};
    void *state = create(&setup, error);
    if (state) {
        destroy(state);
    } else {
        error_prefix(
            error,
            error->located
                ? N_("this town would not open again, so save it as a .run, or mend the new file")
                : N_("this town would not open again, so save it as a .run, or mend "));
    }
    return state != NULL;
}

bool town_file_print(const Simulation *simulation, Buffer *out, Error *error) {
    /* From a fresh world, so that what the scenario's own events have done stays out of it. */
    WorldState *state = create(&simulation->setup, error);
    if (!state) {
        return false;
    }
    World *world = &state->world;
    Section *general = &world->scenario.sections.items[0];
    if (general->seed != world->now.seed) {
        general->seed = world->now.seed;
        general->lines[SETTING_SEED] = NO_LINE;
    }
    Buffer events = {0};
    Grid map = {0};
    bool ok = repeat_edits(world, simulation, &events, error) &&
              paint_planned_map(world, &map, error) &&
              scenario_rewrite(&world->scenario, &map, simulation->setup.text, buffer_text(&events),
                               out, error) &&
              check_opens(out, error);
    grid_destroy(&map);
    buffer_free(&events);
    destroy(state);
    return ok;
}
