/* Finding a text's mistake and its notes, by starting a model from it. */
#include "app/pages/source/source_page.h"

void marks_add(Marks *marks, const Message *message, bool is_mistake) {
    if (marks->count < (int)COUNT_OF(marks->items)) {
        Message words = *message;
        Location at = message_take_location(&words);
        marks->items[marks->count++] = (Mark){at.line, at.column, is_mistake, words};
    }
}

/* A half-built town runs, so what keeps it from being finished is only a note. */
static void try_out(void *context, Job *job) {
    SourceCheck *check = context;
    Error error;
    check->setup.may_be_draft = false;
    void *state = check->model->create(&check->setup, &error);
    if (!state && !job_is_canceled(job)) {
        Error as_draft;
        check->setup.may_be_draft = true;
        state = check->model->create(&check->setup, &as_draft);
        marks_add(&check->marks, state ? &error.message : &as_draft.message, !state);
    }
    if (state) {
        Notes notes = {0};
        check->model->add_notes(state, &notes);
        check->model->destroy(state);
        for (size_t i = 0; i < notes.count; i++) {
            marks_add(&check->marks, &notes.items[i], false);
        }
    }
}

bool source_check_start(SourceCheck *check, const Simulation *simulation, const char *text,
                        Error *error) {
    check->model = simulation->model;
    check->setup = (Setup){.seed = simulation->setup.seed, .rules = RULES_TODAY};
    check->marks.count = 0;
    if (setup_set_source(&check->setup, simulation->setup.name, text, error)) {
        check->job = job_start(try_out, check, error);
    }
    if (!check->job) {
        setup_free(&check->setup);
    }
    return check->job != NULL;
}

void source_check_stop(SourceCheck *check) {
    if (check->job) {
        job_end(check->job);
        check->job = NULL;
        setup_free(&check->setup);
    }
}
