/* An RPSLS match as a model. Its state is an RpslsMatch (rpsls/match.h), and a frame is a round.
 * The setup's text is a sequence, or a bot if the setup has a script's name. */
#include "rpsls/match.h"
#include "run/file_kind.h"
#include "run/model.h"

static void *create(const Setup *setup, Error *error) {
    bool is_script = file_is_script(setup->name);
    RpslsSetup match = {setup->text && !is_script ? setup->text : "",
                        (const char *const *)setup->settings.items,
                        setup->settings.count,
                        setup_seed(setup),
                        setup->rules,
                        setup->name,
                        is_script ? setup->text : NULL};
    return rpsls_match_create(&match, error);
}

static void destroy(void *state) {
    rpsls_match_destroy(state);
}

static bool apply(void *state, const char *command, Error *error) {
    return rpsls_match_apply(state, command, error);
}

static bool finished(const void *state) {
    return !rpsls_match_can_step(state);
}

static bool step(void *state, Error *error) {
    return rpsls_match_step(state, error);
}

static void encode(const void *state, Encoder *encoder) {
    rpsls_match_encode(state, encoder);
}

static bool decode(void *state, Decoder *decoder, Error *error) {
    (void)error;
    rpsls_match_decode(state, decoder);
    return true;
}

static void summarize(const void *state, Figures *figures) {
    const RpslsMatch *match = state;
    figures_integer(figures, "seed", match->seed);
    scorer_summarize(&match->scorer, figures);
}

static void add_notes(const void *state, Notes *notes) {
    rpsls_match_add_notes(state, notes);
}

static bool check(const void *state, Error *error) {
    return rpsls_match_check(state, error);
}

const Model rpsls_model = {
    .name = "rpsls",
    .create = create,
    .destroy = destroy,
    .apply = apply,
    .finished = finished,
    .step = step,
    .encode = encode,
    .decode = decode,
    .summarize = summarize,
    .add_notes = add_notes,
    .check = check,
};
