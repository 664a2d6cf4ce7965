#include "run/simulation.h"

#include "base/hash.h"

#include <inttypes.h>

uint64_t simulation_hash(const Simulation *simulation) {
    Encoder encoder = {0};
    simulation->model->encode(simulation->state, &encoder);
    return encoder.hash;
}

static bool verify(const Simulation *simulation, Checksum expected, Error *error) {
    if (simulation_hash(simulation) == expected.hash) {
        return true;
    }
    size_t passed = simulation->next_checksum;
    return FAIL(error,
                "the replay differs from the recording at frame %" PRId64
                "; it last agreed at frame %" PRId64,
                expected.frame, passed ? simulation->history.checksums.items[passed - 1].frame : 0);
}

static bool check_or_take_checksum(Simulation *simulation, Error *error) {
    History *history = &simulation->history;
    if (simulation->next_checksum < history->checksums.count) {
        Checksum expected = history->checksums.items[simulation->next_checksum];
        bool due = expected.frame == simulation->frame;
        bool ok = !due || verify(simulation, expected, error);
        simulation->next_checksum += due;
        return ok;
    }
    if (!history_wants_checksum(simulation->frame)) {
        return true;
    }
    Checksum checksum = {simulation->frame, simulation_hash(simulation)};
    bool ok = history_add_checksum(history, checksum, error);
    simulation->next_checksum = history->checksums.count;
    return ok;
}

static bool apply_to_model(Simulation *simulation, const char *command, Error *error) {
    const Model *model = simulation->model;
    return model->apply ? model->apply(simulation->state, command, error)
                        : FAIL(error, "the %s scene takes no commands", model->name);
}

static void offer_snapshot(Simulation *simulation, bool among_edits) {
    snapshots_offer(&simulation->snapshots, simulation->model, simulation->state,
                    (Snapshot){simulation->frame, simulation->next_command, among_edits, NULL});
}

/* After each command. A few in a frame are quicker to repeat than to keep. */
static void offer_snapshot_among_edits(Simulation *simulation) {
    size_t done = simulation->next_command;
    if (simulation->model->is_edit && done >= EDITS_PER_SNAPSHOT &&
        simulation_command(simulation, done - EDITS_PER_SNAPSHOT).frame == simulation->frame) {
        offer_snapshot(simulation, true);
    }
}

/* Carries out the rest of the frame's commands, and then shows the frame to the watcher. */
static bool finish_frame(Simulation *simulation, Error *error) {
    const History *history = &simulation->history;
    simulation->furthest = MAX(simulation->furthest, MAX(simulation->frame, history->end.frame));
    while (simulation->next_command < history->commands.count &&
           history->commands.items[simulation->next_command].frame <= simulation->frame) {
        if (!apply_to_model(simulation, history->commands.items[simulation->next_command++].text,
                            error)) {
            error_prefix(error, "what was done at frame %" PRId64 " cannot be repeated: ",
                         simulation->frame);
            return false;
        }
        offer_snapshot_among_edits(simulation);
    }
    if (simulation->watcher.see_frame) {
        simulation->watcher.see_frame(simulation->watcher.context, simulation);
    }
    if (simulation->frame < history->end.frame && simulation->model->finished(simulation->state)) {
        return FAIL(error, "the replay ends at frame %" PRId64 ", before the recording does",
                    simulation->frame);
    }
    return history->end.frame == 0 || simulation->frame != history->end.frame ||
           verify(simulation, history->end, error);
}

/* What is due on reaching a frame. */
static bool reach_frame(Simulation *simulation, Error *error) {
    if (!check_or_take_checksum(simulation, error)) {
        return false;
    }
    offer_snapshot(simulation, false);
    return finish_frame(simulation, error);
}

/* Returns `ok`. A failure stays until the state is restored. */
static bool keep_outcome(Simulation *simulation, bool ok, const Error *error) {
    simulation->failed = !ok;
    if (!ok) {
        simulation->failure = *error;
    }
    return ok;
}

static void *create_state(const Simulation *simulation, const char *rows, Error *error) {
    const Model *model = simulation->model;
    void *state = model->create(&simulation->setup, error);
    Decoder decoder = {.cursor = rows};
    if (state && decoder.cursor &&
        !(model->decode(state, &decoder, error) &&
          (decode_finished(&decoder) ||
           FAIL(error, "the saved state does not fit its %s", model->name)))) {
        model->destroy(state);
        return NULL;
    }
    return state;
}

static bool restore(Simulation *simulation, Snapshot snapshot, Error *error) {
    const History *history = &simulation->history;
    void *state = create_state(simulation, snapshot.rows, error);
    if (!state) {
        return false;
    }
    if (simulation->state) {
        simulation->model->destroy(simulation->state);
    }
    simulation->state = state;
    simulation->frame = snapshot.frame;
    simulation->next_command = snapshot.commands;
    simulation->next_checksum = 0;
    while (simulation->next_checksum < history->checksums.count &&
           history->checksums.items[simulation->next_checksum].frame <
               snapshot.frame + snapshot.among_edits) {
        simulation->next_checksum++;
    }
    bool ok =
        snapshot.among_edits ? finish_frame(simulation, error) : reach_frame(simulation, error);
    return keep_outcome(simulation, ok, error);
}

bool simulation_start(Simulation *simulation, Error *error) {
    return restore(simulation, (Snapshot){0}, error);
}

static bool step_to(Simulation *simulation, int64_t frame, Error *error) {
    bool ok = true;
    while (ok && simulation->frame < frame && simulation_can_step(simulation)) {
        Snapshot next = snapshots_find(&simulation->snapshots, simulation->frame + 1);
        ok = next.among_edits && next.frame > simulation->frame
                 ? restore(simulation, next, error)
                 : simulation_step(simulation, error);
    }
    return ok;
}

bool simulation_seek(Simulation *simulation, int64_t frame, int64_t replayed, Error *error) {
    frame = CLAMP(frame, 0, simulation->furthest);
    Snapshot start = snapshots_find(&simulation->snapshots, MAX(frame - replayed, 0));
    bool on_the_way = !simulation->failed && simulation->frame >= start.frame &&
                      simulation->frame <= frame - replayed;
    return (on_the_way || restore(simulation, start, error)) && step_to(simulation, frame, error);
}

void simulation_destroy(Simulation *simulation) {
    if (simulation->state) {
        simulation->model->destroy(simulation->state);
    }
    history_free(&simulation->history);
    snapshots_clear(&simulation->snapshots);
    setup_free(&simulation->setup);
    *simulation = (Simulation){0};
}

bool simulation_copy_unstarted(Simulation *copy, const Simulation *original, Error *error) {
    copy->model = original->model;
    copy->frame = original->frame;
    copy->rewound = original->rewound;
    bool ok = setup_copy(&copy->setup, &original->setup, error);
    for (size_t i = 0; ok && i < simulation_command_count(original); i++) {
        LoggedCommand command = simulation_command(original, i);
        ok = history_add_command(&copy->history, command.frame, command.text, error);
    }
    copy->next_command = simulation_command_count(copy);
    return ok;
}

bool simulation_restart(Simulation *simulation, const Setup *setup, Error *error) {
    Simulation fresh = {.model = simulation->model};
    bool copied = setup_copy(&fresh.setup, setup, error);
    fresh.setup.rules = RULES_TODAY;
    if (!copied || !simulation_start(&fresh, error)) {
        simulation_destroy(&fresh);
        return false;
    }
    simulation_destroy(simulation);
    *simulation = fresh;
    return true;
}

bool simulation_rewind(Simulation *simulation, Error *error) {
    if (simulation->frame > simulation->history.end.frame && !simulation->failed) {
        simulation->history.end = (Checksum){simulation->frame, simulation_hash(simulation)};
    }
    return simulation_start(simulation, error);
}

static bool is_edit(const Simulation *simulation, size_t place) {
    return simulation->model->is_edit &&
           simulation->model->is_edit(simulation->history.commands.items[place].text);
}

bool simulation_reset(Simulation *simulation, Error *error) {
    History *history = &simulation->history;
    if (history->end.frame != 0) {
        return simulation_start(simulation, error);
    }
    /* The history is emptied, and then gets back those commands that are edits and still apply. */
    size_t count = history->commands.count;
    history->commands.count = history->checksums.count = 0;
    snapshots_clear(&simulation->snapshots);
    simulation->furthest = 0;
    RulesVersion recorded = simulation->setup.rules;
    simulation->setup.rules = RULES_TODAY;
    bool ok = simulation_start(simulation, error);
    if (!ok && recorded != RULES_TODAY) {
        simulation->setup.rules = recorded; /* only these accept its setup */
        ok = simulation_start(simulation, error);
    }
    for (size_t i = 0; i < count; i++) {
        char *text = history->commands.items[i].text;
        Error refusal;
        if (is_edit(simulation, i) && (!ok || apply_to_model(simulation, text, &refusal))) {
            history->commands.items[history->commands.count++] = (LoggedCommand){0, text};
            simulation->next_command = history->commands.count;
            if (ok) {
                offer_snapshot_among_edits(simulation);
            }
        } else {
            free(text);
        }
    }
    simulation->next_command = history->commands.count;
    simulation->went_back &= history->commands.count > 0;
    simulation->rewound &= history->commands.count > 0;
    return ok;
}

uint64_t simulation_edits_hash(const Simulation *simulation) {
    uint64_t hash = 0;
    for (size_t i = 0; i < simulation_command_count(simulation); i++) {
        const char *text = simulation_command(simulation, i).text;
        hash = is_edit(simulation, i) ? hash_text(hash, text) : hash;
    }
    return hash;
}

/* For a change at that frame. One between frame 0 and the furthest always counts as rewinding. */
static void note_rewinding(Simulation *simulation, int64_t frame) {
    simulation->rewound |= simulation->went_back || (frame > 0 && frame < simulation->furthest);
}

bool simulation_undo(Simulation *simulation, Error *error) {
    History *history = &simulation->history;
    int64_t frame = history->commands.items[history->commands.count - 1].frame;
    size_t checksums = 0;
    while (checksums < history->checksums.count &&
           history->checksums.items[checksums].frame <= frame) {
        checksums++;
    }
    history_truncate(history, history->commands.count - 1, checksums);
    snapshots_drop_after(&simulation->snapshots, frame, history->commands.count);
    bool forks = frame < simulation->furthest;
    note_rewinding(simulation, frame);
    simulation->furthest = frame;
    bool ok =
        restore(simulation, snapshots_find(&simulation->snapshots, MAX(frame - 1, 0)), error) &&
        step_to(simulation, frame, error);
    if (ok && forks && simulation->watcher.see_fork) {
        simulation->watcher.see_fork(simulation->watcher.context, simulation);
    }
    return ok;
}

bool simulation_can_step(const Simulation *simulation) {
    return !simulation->failed && !simulation->model->finished(simulation->state);
}

bool simulation_step(Simulation *simulation, Error *error) {
    bool ok = simulation->model->step(simulation->state, error);
    simulation->frame += ok;
    return keep_outcome(simulation, ok && reach_frame(simulation, error), error);
}

bool simulation_apply(Simulation *simulation, const char *command, Error *error) {
    History *history = &simulation->history;
    if (simulation->failed) {
        return simulation_check(simulation, error);
    }
    /* Logged first, so that no command can take effect without a place in the history. */
    if (!history_add_command(history, simulation->frame, command, error)) {
        return false;
    }
    LoggedCommand logged = history->commands.items[--history->commands.count];
    if (!apply_to_model(simulation, command, error)) {
        free(logged.text);
        return false;
    }
    history_truncate(history, simulation->next_command, simulation->next_checksum);
    history->commands.items[history->commands.count++] = logged;
    snapshots_drop_after(&simulation->snapshots, simulation->frame, simulation->next_command);
    simulation->next_command++;
    offer_snapshot_among_edits(simulation);
    note_rewinding(simulation, simulation->frame);
    if (simulation->frame < simulation->furthest && simulation->watcher.see_fork) {
        simulation->watcher.see_fork(simulation->watcher.context, simulation);
    }
    simulation->furthest = simulation->frame;
    return true;
}

bool simulation_check(const Simulation *simulation, Error *error) {
    if (simulation->failed) {
        *error = simulation->failure;
        return false;
    }
    return !simulation->model->check || simulation->model->check(simulation->state, error);
}

void simulation_add_notes(const Simulation *simulation, Notes *notes) {
    if (simulation->model->add_notes) {
        simulation->model->add_notes(simulation->state, notes);
    }
}

void simulation_summarize(const Simulation *simulation, Figures *figures) {
    char hash[HASH_TEXT_SIZE];
    hash_format(simulation_hash(simulation), hash);
    figures_integer(figures, "frames", simulation->frame);
    simulation->model->summarize(simulation->state, figures);
    figures_text(figures, "hash", hash);
}

void simulation_measure(const Simulation *simulation, Figures *figures) {
    figures_integer(figures, "frame", simulation->frame);
    figures_integer(figures, "frames", simulation->frame);
    simulation->model->summarize(simulation->state, figures);
    if (simulation->model->measure_frame) {
        simulation->model->measure_frame(simulation->state, figures);
    }
}
