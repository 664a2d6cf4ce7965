/* A dice match as a model. Its state is a DiceMatch (dice/match.h), and a frame is one throw. */
#include "dice/summary.h"
#include "run/model.h"

static void *create(const Setup *setup, Error *error) {
    DiceMatchSetup match = {
        .source = {setup->name, setup->text, (const char *const *)setup->settings.items,
                   setup->settings.count, setup->rules, setup->varied},
        .seed = setup_seed(setup),
        .games = setup->games,
        .every = setup->every,
    };
    return dice_match_create(&match, error);
}

static void destroy(void *state) {
    dice_match_destroy(state);
}

static bool finished(const void *state) {
    return dice_match_finished(state);
}

static bool step(void *state, Error *error) {
    return dice_match_throw(state, error);
}

static void encode(const void *state, Encoder *encoder) {
    dice_match_encode(state, encoder);
}

static bool decode(void *state, Decoder *decoder, Error *error) {
    (void)error;
    dice_match_decode(state, decoder);
    return true;
}

static void summarize(const void *state, Figures *figures) {
    dice_match_summarize(state, NULL, DICE_DEFAULT_MARGIN, figures);
}

static void add_notes(const void *state, Notes *notes) {
    dice_match_add_notes(state, notes);
}

const Model dice_model = {
    .name = "dice",
    .create = create,
    .destroy = destroy,
    .finished = finished,
    .step = step,
    .encode = encode,
    .decode = decode,
    .summarize = summarize,
    .add_notes = add_notes,
};
