#include "run/models/world.h"

#include "run/file_kind.h"
#include "world/editing/editing.h"
#include "world/notes/notes.h"
#include "world/query/query.h"
#include "world/standstill.h"

#include <string.h>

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
        ok = scenario_override_by(&scenario, setup_option(setup, i), setup->settings.items[i],
                                  error);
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
    state->world.threads = setup->threads;
    world_add_scenario_notes(&state->world, &state->at_start);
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
    Totals before; /* only as far as the averages need them, since all would take long to copy */
    memcpy(before.of, state->world.totals.of, TOTAL_PEOPLE_OUT * sizeof *before.of);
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

/* A doubt about the scenario has to hold both at the start and now. So it goes away when an edit
 * mends it, and none comes up just because everyone has left. */
static void add_lasting_doubts(const WorldState *state, Notes *notes) {
    Notes now = {0};
    if (state->at_start.count > 0) {
        world_add_scenario_notes(&state->world, &now);
    }
    for (size_t i = 0; i < now.count; i++) {
        if (notes_have(&state->at_start, &now.items[i])) {
            notes_add_message(notes, &now.items[i]);
        }
    }
}

/* A floor plan or a street map has other lines than the text that it became. The Source page, which
 * shows that text, still learns the place. */
static void unsay_lines(const char *file, Message *note) {
    FileKind kind = file_kind(file);
    if (note->location.line > 0 &&
        (kind == FILE_KIND_OSM || kind == FILE_KIND_PICTURE || kind == FILE_KIND_MAP)) {
        Location place = message_take_location(note);
        message_locate(note, file, (Location){0});
        note->location = place;
    }
}

static void add_notes(const void *memory, Notes *notes) {
    const WorldState *state = memory;
    const World *world = &state->world;
    size_t first = notes->count;
    street_map_add_notes(&world->scenario.streets, world->scenario.name, notes);
    notes->quiet = notes->count;
    add_lasting_doubts(state, notes);
    world_add_trip_notes(world, notes);
    world_add_standstill_notes(world, notes);
    if (world->last_exit <= state->warmup && world_is_evacuated(world) &&
        query_vehicle_count(world) == 0) {
        notes_add(notes, NULL, 0,
                  "everyone was out before the warm-up ended, so the averages are 0; use a shorter "
                  "one");
    }
    for (size_t i = first; i < notes->count; i++) {
        unsay_lines(world->scenario.name, &notes->items[i]);
    }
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

/* A setting may be for a section that an event had made by then. */
static bool provide_section(World *world, const Command *command, Error *error) {
    SettingKey key;
    return command->kind != &set_command || key_names_param(command->key) ||
           (setting_key_parse(command->key, &key, error) &&
            (scenario_find_section(&world->scenario, key.kind, NULL) ||
             world_add_section(world, key.kind, (Point){0, 0}, error)));
}

static bool repeat_edits(World *world, const Simulation *simulation, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < simulation_command_count(simulation); i++) {
        Command command;
        ok = command_parse(simulation_command(simulation, i).text, &command, error) &&
             (command.kind->kept == KEPT_NEVER ||
              (provide_section(world, &command, error) && world_apply(world, &command, error)));
    }
    return ok;
}

static bool check_opens(const Buffer *text, Error *error) {
    char name[] = ""; /* so a mistake is located as ":LINE: ", after the words below */
    Setup setup = {.name = name, .text = text->data, .seed = SEED_UNSET, .may_be_draft = true};
    void *state = create(&setup, error);
    if (state) {
        destroy(state);
    } else {
        error_prefix(error,
                     error->located
                         ? N_("save this town as a .run; as a .town it would not open again, "
                              "because of its text")
                         : N_("save this town as a .run; as a .town it would not open again: "));
    }
    return state != NULL;
}

bool town_file_print(const Simulation *simulation, Buffer *out, Error *error) {
    /* From a fresh world, so that what later events have done stays out of it. The file will be
     * opened under today's rules, even if it comes from an old recording. */
    Setup setup = simulation->setup;
    setup.rules = RULES_TODAY;
    WorldState *state = create(&setup, error);
    if (!state) {
        return false;
    }
    World *world = &state->world;
    bool ok = repeat_edits(world, simulation, error) && keep_as_start(world, error) &&
              scenario_rewrite(&world->scenario, setup.text, out, error) && check_opens(out, error);
    destroy(state);
    return ok;
}
