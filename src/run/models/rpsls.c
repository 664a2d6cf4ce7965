#include "run/models/rpsls.h"

#include "base/text.h"
#include "rpsls/ladder.h"

#include <string.h>

/* Far beyond any real match, and small enough for a double to hold exactly. */
static const int64_t MAX_ROUNDS = (int64_t)1 << 50;

static size_t ring_place(int64_t round) {
    return (size_t)(round % RPSLS_RECENT_ROUNDS);
}

static bool sequence_used_up(const RpslsState *state) {
    return scorer_rounds(&state->scorer) >= state->sequence_rounds;
}

const Round *rpsls_recent(const RpslsState *state, int64_t age) {
    int64_t rounds = scorer_rounds(&state->scorer);
    if (age < 0 || age >= MIN(rounds, RPSLS_RECENT_ROUNDS)) {
        return NULL;
    }
    return &state->recent[ring_place(rounds - 1 - age)];
}

bool rpsls_letters_complete(const RpslsState *state) {
    return scorer_rounds(&state->scorer) <= RPSLS_STORED_ROUNDS;
}

bool rpsls_decided(const RpslsState *state) {
    const Scorer *scorer = &state->scorer;
    return state->best_of > 0 && sequence_used_up(state) &&
           (MAX(scorer->wins_a, scorer->wins_b) > state->best_of / 2 ||
            scorer->wins_a + scorer->wins_b >= state->best_of);
}

static bool play_is_open(const RpslsState *state) {
    return sequence_used_up(state) && !state->faulty && !rpsls_decided(state);
}

static RpslsPlayer awaited_person(const RpslsState *state) {
    if (!state->kinds[RPSLS_A] && !state->queued) {
        return RPSLS_A;
    }
    return !state->kinds[RPSLS_B] && !state->queued_b ? RPSLS_B : RPSLS_NOBODY;
}

RpslsPlayer rpsls_turn(const RpslsState *state) {
    if (!play_is_open(state)) {
        return RPSLS_NOBODY;
    }
    return state->kinds[RPSLS_B] && !state->queued ? RPSLS_A : awaited_person(state);
}

bool rpsls_can_throw(const RpslsState *state) {
    return rpsls_turn(state) != RPSLS_NOBODY;
}

/* Scores the whole sequence ahead, to know where it ends and how. */
static void survey_sequence(RpslsState *state) {
    Scorer scorer = {0};
    for (const char *cursor = state->sequence; *cursor && !state->faulty;) {
        state->faulty = scored_is_fault(scorer_feed(&scorer, utf8_next(&cursor), &state->fault));
    }
    if (state->sequence[0] && !state->faulty) {
        state->faulty = !scorer_finish(&scorer, &state->fault);
    }
    state->sequence_rounds = scorer_rounds(&scorer);
}

static bool choose_player(const BotKind **kind, const char *name, Error *error) {
    if (text_same(name, "human")) {
        *kind = NULL;
        return true;
    }
    *kind = ladder_find(name, error);
    return *kind != NULL;
}

static bool read_setting(RpslsState *state, const char *setting, Error *error) {
    char copy[200];
    char *value = text_format(copy, sizeof copy, "%s", setting);
    const char *key = *value ? text_trim(text_split(&value, '=')) : "";
    value = text_trim(value);
    if (text_same(key, "a") || text_same(key, "b")) {
        return choose_player(&state->kinds[text_same(key, "b")], value, error);
    }
    if (text_same(key, "best_of")) {
        return (text_to_integer(value, &state->best_of) && state->best_of >= 0 &&
                state->best_of <= RPSLS_MAX_BEST_OF) ||
               FAIL(error, "best_of takes a whole number from 0 (no end) to %d, not '%s'",
                    RPSLS_MAX_BEST_OF, value);
    }
    return FAIL(error, "unknown setting '%s'; use a=NAME, b=NAME (a bot, or human) or best_of=N",
                setting);
}

static uint64_t bot_seed(const RpslsState *state, RpslsPlayer player, int64_t first_round) {
    return random_key(random_key(random_mix((uint64_t)state->seed), (uint64_t)first_round), player);
}

static void destroy(void *opaque) {
    RpslsState *state = opaque;
    if (state) {
        bot_destroy(state->bots[RPSLS_A]);
        bot_destroy(state->bots[RPSLS_B]);
        free(state->sequence);
        free(state);
    }
}

static bool set_up(RpslsState *state, const Setup *setup, Error *error) {
    state->seed = setup->seed == SEED_UNSET ? DEFAULT_SEED : setup->seed;
    state->kinds[RPSLS_B] = ladder_find("random", error);
    for (size_t i = 0; i < setup->settings.count; i++) {
        if (!read_setting(state, setup->settings.items[i], error)) {
            return false;
        }
    }
    for (RpslsPlayer player = RPSLS_A; player <= RPSLS_B; player++) {
        if (state->kinds[player]) {
            state->bots[player] = bot_create(state->kinds[player], RPSLS_SYMBOL_COUNT,
                                             bot_seed(state, player, 0), error);
            if (!state->bots[player]) {
                return false;
            }
        }
    }
    state->sequence = text_copy(setup->text ? setup->text : "", error);
    if (!state->sequence) {
        return false;
    }
    survey_sequence(state);
    series_add(&state->lead, 0, 0);
    return true;
}

static void *create(const Setup *setup, Error *error) {
    RpslsState *state = calloc(1, sizeof *state);
    if (state ? set_up(state, setup, error) : FAIL_NO_MEMORY(error)) {
        return state;
    }
    destroy(state);
    return NULL;
}

static const char *why_no_throw(const RpslsState *state) {
    if (state->faulty) {
        return "the sequence has a fault; correct or clear it";
    }
    if (!sequence_used_up(state)) {
        return "the sequence has rounds left to play";
    }
    return rpsls_decided(state) ? "the match is over"
                                : "a hand is already waiting for the next round";
}

static bool apply(void *opaque, const char *command, Error *error) {
    static const char verb[] = "throw ";
    RpslsState *state = opaque;
    const char *hand = strncmp(command, verb, strlen(verb)) == 0 ? command + strlen(verb) : "";
    if (!rpsls_is_symbol((unsigned char)hand[0]) || hand[1]) {
        return FAIL(error, "unknown command '%s'; use 'throw' and one of S, R, P, W, L", command);
    }
    if (!rpsls_can_throw(state)) {
        return FAIL(error, "cannot throw now: %s", why_no_throw(state));
    }
    *(rpsls_turn(state) == RPSLS_A ? &state->queued : &state->queued_b) = hand[0];
    return true;
}

static bool finished(const void *opaque) {
    const RpslsState *state = opaque;
    return sequence_used_up(state) &&
           (!play_is_open(state) || awaited_person(state) != RPSLS_NOBODY);
}

static uint32_t next_hand(const RpslsState *state, RpslsPlayer player) {
    if (!sequence_used_up(state)) {
        return (unsigned char)state->sequence[2 * scorer_rounds(&state->scorer) + player];
    }
    unsigned char queued = (unsigned char)(player == RPSLS_A ? state->queued : state->queued_b);
    return queued ? queued : (unsigned char)hand_letter(bot_hand(state->bots[player]));
}

/* Stores the letters of the round with this number, from 0, and shows them to the bots. */
static void store_round(RpslsState *state, int64_t round, char a, char b) {
    int64_t place = round % RPSLS_STORED_ROUNDS;
    char *pair = &state->letters[2 * place];
    pair[RPSLS_A] = a;
    pair[RPSLS_B] = b;
    pair[2] = '\0';
    for (RpslsPlayer player = RPSLS_A; player <= RPSLS_B; player++) {
        if (!state->bots[player]) {
            continue;
        }
        if (place == 0) {
            bot_restart(state->bots[player], bot_seed(state, player, round));
        }
        bot_observe(state->bots[player], hand_from_letter(pair[player], RPSLS_SYMBOL_COUNT),
                    hand_from_letter(pair[!player], RPSLS_SYMBOL_COUNT));
    }
}

static bool step(void *opaque, Error *error) {
    RpslsState *state = opaque;
    int64_t round = scorer_rounds(&state->scorer);
    if (scorer_feed(&state->scorer, next_hand(state, RPSLS_A), error) != SCORED_HALF ||
        scorer_feed(&state->scorer, next_hand(state, RPSLS_B), error) != SCORED_ROUND) {
        return false;
    }
    state->queued = state->queued_b = 0;
    state->recent[ring_place(round)] = state->scorer.last;
    store_round(state, round, state->scorer.last.a, state->scorer.last.b);
    series_add(&state->lead, (double)(round + 1), (double)scorer_lead(&state->scorer));
    return true;
}

static void encode(const void *opaque, Encoder *encoder) {
    const RpslsState *state = opaque;
    const Scorer *scorer = &state->scorer;
    ENCODE(encoder, "match", state->seed, scorer->wins_a, scorer->wins_b, scorer->draws);
    encode_text(encoder, "queued", &state->queued, state->queued != 0);
    encode_text(encoder, "queued_b", &state->queued_b, state->queued_b != 0);
    encode_text(encoder, "letters", state->letters, strlen(state->letters));

    char letters[2 * RPSLS_RECENT_ROUNDS] = "";
    size_t length = 0;
    for (int64_t age = MIN(scorer_rounds(scorer), RPSLS_RECENT_ROUNDS) - 1; age >= 0; age--) {
        letters[length++] = rpsls_recent(state, age)->a;
        letters[length++] = rpsls_recent(state, age)->b;
    }
    encode_text(encoder, "recent", letters, length);

    int64_t leads[SERIES_CAPACITY] = {0};
    for (size_t i = 0; i < state->lead.count; i++) {
        leads[i] = (int64_t)state->lead.points[i].y;
    }
    encode_row(encoder, "lead", leads, state->lead.count);
}

static void decode_queued(RpslsState *state, Decoder *decoder, const char *row,
                          RpslsPlayer player) {
    size_t length;
    decode_expect(decoder, row);
    const char *hand = decode_text(decoder, &length);
    if (length == 1 && rpsls_is_symbol((unsigned char)hand[0]) && rpsls_turn(state) == player) {
        *(player == RPSLS_A ? &state->queued : &state->queued_b) = hand[0];
    } else if (length > 0) {
        decoder->failed = true;
    }
}

/* The letters of a row that must hold so many rounds, or NULL. */
static const char *decode_rounds(Decoder *decoder, const char *row, int64_t rounds) {
    size_t length;
    decode_expect(decoder, row);
    const char *letters = decode_text(decoder, &length);
    if (length != (size_t)(2 * rounds) || strspn(letters, RPSLS_SYMBOLS) < length) {
        decoder->failed = true;
        return NULL;
    }
    return letters;
}

static void decode_letters(RpslsState *state, Decoder *decoder) {
    int64_t rounds = scorer_rounds(&state->scorer);
    int64_t kept = rounds == 0 ? 0 : (rounds - 1) % RPSLS_STORED_ROUNDS + 1;
    const char *pair = decode_rounds(decoder, "letters", kept);
    for (int64_t round = rounds - kept; pair && round < rounds; round++, pair += 2) {
        store_round(state, round, pair[0], pair[1]);
    }
}

static void decode_recent(RpslsState *state, Decoder *decoder) {
    int64_t rounds = scorer_rounds(&state->scorer);
    int64_t kept = MIN(rounds, RPSLS_RECENT_ROUNDS);
    const char *pair = decode_rounds(decoder, "recent", kept);
    for (int64_t round = rounds - kept; pair && round < rounds; round++, pair += 2) {
        state->scorer.last = (Round){pair[0], pair[1], rpsls_winner(pair[0], pair[1])};
        state->recent[ring_place(round)] = state->scorer.last;
    }
}

/* Which rounds the curve has kept follows from their number, so only its heights are stored. */
static void decode_lead(RpslsState *state, Decoder *decoder) {
    int64_t rounds = scorer_rounds(&state->scorer);
    Series *lead = &state->lead;
    *lead = (Series){.samples = (uint64_t)rounds + 1};
    while (rounds > (int64_t)(SERIES_CAPACITY - 1) << lead->halvings) {
        lead->halvings++;
    }
    int64_t spacing = (int64_t)1 << lead->halvings;
    decode_expect(decoder, "lead");
    for (int64_t sample = 0; sample < rounds + spacing; sample += spacing) {
        int64_t round = MIN(sample, rounds);
        int64_t height = decode_value(decoder, -round, round);
        lead->points[lead->count++] = (SeriesPoint){(double)round, (double)height};
    }
}

static bool decode(void *opaque, Decoder *decoder, Error *error) {
    (void)error;
    RpslsState *state = opaque;
    Scorer *scorer = &state->scorer;
    int64_t most = state->faulty ? state->sequence_rounds : MAX_ROUNDS;
    decode_expect(decoder, "match");
    state->seed = decode_value(decoder, state->seed, state->seed);
    scorer->wins_a = decode_value(decoder, 0, most);
    scorer->wins_b = decode_value(decoder, 0, most - scorer->wins_a);
    scorer->draws = decode_value(decoder, 0, most - scorer->wins_a - scorer->wins_b);
    decode_queued(state, decoder, "queued", RPSLS_A);
    decode_queued(state, decoder, "queued_b", RPSLS_B);
    decode_letters(state, decoder);
    decode_recent(state, decoder);
    decode_lead(state, decoder);
    return true;
}

static void summarize(const void *opaque, Figures *figures) {
    const RpslsState *state = opaque;
    figures_integer(figures, "seed", state->seed);
    scorer_summarize(&state->scorer, figures);
}

static bool check(const void *opaque, Error *error) {
    const RpslsState *state = opaque;
    if (state->faulty && sequence_used_up(state)) {
        *error = state->fault;
        return false;
    }
    return true;
}

const Model rpsls_model = {
    .name = "rpsls",
    .rules_version = 1,
    .create = create,
    .destroy = destroy,
    .apply = apply,
    .finished = finished,
    .step = step,
    .encode = encode,
    .decode = decode,
    .summarize = summarize,
    .check = check,
};
