/* A sequence on the first line; then settings, and commands for the model; then after a line "@"
 * damage to the saved match (see restore.h). The raw bytes are also taken as a program's replies.
 */
#include "restore.h"

#include "platform/reader.h"
#include "rpsls/hand_line.h"
#include "rpsls/match.h"
#include "rpsls/rules.h"
#include "run/model.h"

/* The champion is slow under sanitizers. */
enum { MAX_FRAMES = 80, FRAMES_AT_EMPTY_LINE = 2 };

static void read_replies(const uint8_t *data, size_t size, int symbols) {
    HandLine line = {0};
    for (size_t i = 0; i < size; i++) {
        Error error = {0};
        Hand hand = 0;
        if (hand_line_add(&line, data[i]) && hand_line_take(&line, symbols, &hand, &error)) {
            fuzz_require(hand >= 0 && hand < symbols, "a hand is in play");
        }
        for (const char *at = error_text(&error); *at; at++) {
            fuzz_require(*at >= ' ' && *at <= '~', "a reason to forfeit is plain text");
        }
    }
}

static void step(RpslsMatch *state, int frames) {
    Error error;
    for (; frames > 0 && scorer_rounds(&state->scorer) < MAX_FRAMES && !rpsls_model.finished(state);
         frames--) {
        fuzz_require(rpsls_model.step(state, &error), "an unfinished match has a next round");
    }
}

static void apply(RpslsMatch *state, const char *command) {
    Error error;
    Encoder before = {0};
    Encoder after = {0};
    rpsls_model.encode(state, &before);
    bool accepted = rpsls_model.apply(state, command, &error);
    rpsls_model.encode(state, &after);
    fuzz_require(accepted == (before.hash != after.hash), "only an accepted command has an effect");
}

static void play(const Setup *setup, char *commands, char *damage) {
    Error error;
    RpslsMatch *state = rpsls_model.create(setup, &error);
    if (!state) {
        return;
    }
    step(state, (int)MIN(state->sequence_rounds, MAX_FRAMES));
    fuzz_require(strncmp(state->letters, setup->text, strlen(state->letters)) == 0,
                 "the sequence is played as written");
    for (const char *command; (command = text_split(&commands, '\n'));) {
        if (*command) {
            apply(state, command);
        } else {
            step(state, FRAMES_AT_EMPTY_LINE);
        }
    }
    void *fresh = rpsls_model.create(setup, &error);
    fuzz_require(fresh != NULL, "there is memory");
    fuzz_restore(&rpsls_model, state, fresh, damage);
    rpsls_model.destroy(state);
}

static void read_match(char *text) {
    Error error;
    char *damage = fuzz_cut_damage(text);
    const char *sequence = text_split(&text, '\n');
    Setup setup = {.seed = SEED_UNSET};
    bool ok = setup_set_source(&setup, "rpsls", sequence ? sequence : "", &error);
    while (ok && text[strcspn(text, "=\n")] == '=') {
        ok = setup_add_setting(&setup, text_split(&text, '\n'), &error);
    }
    if (ok) {
        play(&setup, text, damage);
    }
    setup_free(&setup);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    read_replies(data, size, size % 2 ? CLASSIC_SYMBOL_COUNT : RPSLS_SYMBOL_COUNT);
    Error error;
    char *text = read_text_file(fuzz_file("a.txt", data, size), &error);
    if (text) {
        read_match(text);
    }
    free(text);
    return 0;
}
