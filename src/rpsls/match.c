#include "rpsls/match.h"

#include "base/text.h"
#include "rpsls/bot.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Far beyond any real match, and small enough for a double to hold exactly. */
static const int64_t MAX_ROUNDS = (int64_t)1 << 50;

static size_t ring_index(int64_t round) {
    return (size_t)(round % RPSLS_RECENT_ROUNDS);
}

static bool sequence_used_up(const RpslsMatch *match) {
    return scorer_rounds(&match->scorer) >= match->sequence_rounds;
}

const Round *rpsls_recent(const RpslsMatch *match, int64_t age) {
    int64_t rounds = scorer_rounds(&match->scorer);
    if (age < 0 || age >= MIN(rounds, RPSLS_RECENT_ROUNDS)) {
        return NULL;
    }
    return &match->recent[ring_index(rounds - 1 - age)];
}

bool rpsls_letters_complete(const RpslsMatch *match) {
    return scorer_rounds(&match->scorer) <= RPSLS_STORED_ROUNDS;
}

static bool decides(const Scorer *scorer, int64_t best_of) {
    return best_of > 0 && (MAX(scorer->wins_a, scorer->wins_b) > best_of / 2 ||
                           scorer->wins_a + scorer->wins_b >= best_of);
}

bool rpsls_decided(const RpslsMatch *match) {
    return sequence_used_up(match) && decides(&match->scorer, match->best_of);
}

static bool takes_throws(const RpslsMatch *match) {
    return sequence_used_up(match) && !match->faulty && !rpsls_decided(match);
}

/* The first person who has no hand queued. */
static RpslsPlayer awaited_person(const RpslsMatch *match) {
    RpslsPlayer player = RPSLS_A;
    while (player != RPSLS_NOBODY && (match->kinds[player] || match->queued[player])) {
        player++;
    }
    return player;
}

RpslsPlayer rpsls_turn(const RpslsMatch *match) {
    if (!takes_throws(match)) {
        return RPSLS_NOBODY;
    }
    return match->kinds[RPSLS_B] && !match->queued[RPSLS_A] ? RPSLS_A : awaited_person(match);
}

/* Scores the whole sequence ahead, to know where it ends and how. */
static void check_sequence(RpslsMatch *match) {
    Scorer scorer = {0};
    for (const char *cursor = match->sequence; *cursor && !match->faulty;) {
        match->faulty = scored_is_fault(scorer_feed(&scorer, utf8_next(&cursor), &match->fault));
        if (!match->decided_after && decides(&scorer, match->best_of)) {
            match->decided_after = scorer_rounds(&scorer);
        }
    }
    if (match->sequence[0] && !match->faulty) {
        match->faulty = !scorer_finish(&scorer, &match->fault);
    }
    match->sequence_rounds = scorer_rounds(&scorer);
}

static bool read_script(BotScript **script, const char *file, const char *text, Error *error) {
    bot_script_destroy(*script);
    *script = bot_script_create(file, text, error);
    return *script && bot_script_check(*script, error);
}

/* `text` is NULL unless the name is that of a script's file. */
static bool choose_player(RpslsMatch *match, RpslsPlayer player, const char *name, const char *text,
                          Error *error) {
    if (text) {
        bool ok = read_script(&match->setting_scripts[player], name, text, error);
        match->kinds[player] = ok ? &match->setting_scripts[player]->kind : NULL;
        return ok;
    }
    bool is_human = text_same(name, "human");
    match->kinds[player] = is_human                                     ? NULL
                           : match->script && text_same(name, "script") ? &match->script->kind
                                                                        : ladder_find(name, error);
    return is_human || match->kinds[player];
}

static bool read_setting(RpslsMatch *match, const char *setting, Error *error) {
    char copy[200];
    const char *line_end = strchr(setting, '\n');
    const char *text = line_end && line_end[1] ? line_end + 1 : NULL;
    char *value = text_format(copy, sizeof copy, "%.*s", (int)strcspn(setting, "\n"), setting);
    const char *key = *value ? text_trim(text_split(&value, '=')) : "";
    value = text_trim(value);
    if (text_same(key, "a") || text_same(key, "b")) {
        return choose_player(match, text_same(key, "b") ? RPSLS_B : RPSLS_A, value, text, error);
    }
    if (text_same(key, "sequence") && strchr(setting, '=')) {
        free(match->sequence);
        match->sequence = text_copy(strchr(setting, '=') + 1, error);
        return match->sequence != NULL;
    }
    if (text_same(key, "best_of")) {
        return (text_to_integer(value, &match->best_of) && match->best_of >= 0 &&
                match->best_of <= RPSLS_MAX_BEST_OF) ||
               FAIL(error, "best_of takes a whole number from 0 (no end) to %d, not '%s'",
                    RPSLS_MAX_BEST_OF, value);
    }
    return FAIL(error, "unknown setting '%s'; use a=NAME, b=NAME (a bot, or human) or best_of=N",
                setting);
}

static uint64_t bot_seed(const RpslsMatch *match, RpslsPlayer player, int64_t first_round) {
    return random_key(random_key(random_mix((uint64_t)match->seed), (uint64_t)first_round), player);
}

void rpsls_match_destroy(RpslsMatch *match) {
    if (match) {
        bot_destroy(match->bots[RPSLS_A]);
        bot_destroy(match->bots[RPSLS_B]);
        bot_script_destroy(match->script);
        bot_script_destroy(match->setting_scripts[RPSLS_A]);
        bot_script_destroy(match->setting_scripts[RPSLS_B]);
        free(match->sequence);
        free(match);
    }
}

static bool set_up(RpslsMatch *match, const RpslsSetup *setup, Error *error) {
    match->seed = setup->seed;
    match->rules_version = setup->rules_version;
    match->sequence = text_copy(setup->sequence, error);
    if (!match->sequence || (setup->script_text && !read_script(&match->script, setup->script_file,
                                                                setup->script_text, error))) {
        return false;
    }
    match->kinds[RPSLS_B] = match->script ? &match->script->kind : ladder_find("random", error);
    for (size_t i = 0; i < setup->setting_count; i++) {
        if (!read_setting(match, setup->settings[i], error)) {
            return false;
        }
    }
    for (RpslsPlayer player = RPSLS_A; player <= RPSLS_B; player++) {
        if (match->kinds[player]) {
            match->bots[player] = bot_create(match->kinds[player], RPSLS_SYMBOL_COUNT,
                                             bot_seed(match, player, 0), error);
            if (!match->bots[player]) {
                return false;
            }
        }
    }
    check_sequence(match);
    series_add(&match->lead, 0, 0);
    return true;
}

RpslsMatch *rpsls_match_create(const RpslsSetup *setup, Error *error) {
    RpslsMatch *match = calloc(1, sizeof *match);
    if (match ? set_up(match, setup, error) : FAIL_NO_MEMORY(error)) {
        return match;
    }
    rpsls_match_destroy(match);
    return NULL;
}

static bool refuse_throw(const RpslsMatch *match, Error *error) {
    const char *reason = match->faulty ? N_("the sequence has a fault; correct or clear it")
                         : !sequence_used_up(match) ? N_("the sequence has rounds left to play")
                         : rpsls_decided(match)
                             ? N_("the match is over")
                             : N_("a hand is already waiting for the next round");
    return FAIL(error, "cannot throw now: %p", PHRASE(reason));
}

bool rpsls_match_apply(RpslsMatch *match, const char *command, Error *error) {
    static const char verb[] = "throw ";
    const char *hand = strncmp(command, verb, strlen(verb)) == 0 ? command + strlen(verb) : "";
    if (!rpsls_is_symbol((unsigned char)hand[0]) || hand[1]) {
        return FAIL(error, "unknown command '%s'; use 'throw' and one of S, R, P, W, L", command);
    }
    if (rpsls_turn(match) == RPSLS_NOBODY) {
        return refuse_throw(match, error);
    }
    match->queued[rpsls_turn(match)] = hand[0];
    return true;
}

bool rpsls_match_can_step(const RpslsMatch *match) {
    return !sequence_used_up(match) ||
           (takes_throws(match) && awaited_person(match) == RPSLS_NOBODY);
}

static uint32_t next_hand(const RpslsMatch *match, RpslsPlayer player) {
    if (!sequence_used_up(match)) {
        return (unsigned char)match->sequence[2 * scorer_rounds(&match->scorer) + player];
    }
    unsigned char queued = (unsigned char)match->queued[player];
    return queued ? queued : (unsigned char)hand_letter(bot_hand(match->bots[player]));
}

/* Stores the letters of the round with this number, from 0, and shows them to the bots. */
static void store_round(RpslsMatch *match, int64_t round, char a, char b) {
    int64_t place = round % RPSLS_STORED_ROUNDS;
    char *pair = &match->letters[2 * place];
    pair[RPSLS_A] = a;
    pair[RPSLS_B] = b;
    pair[2] = '\0';
    for (RpslsPlayer player = RPSLS_A; player <= RPSLS_B; player++) {
        if (!match->bots[player]) {
            continue;
        }
        if (place == 0) {
            bot_restart(match->bots[player], bot_seed(match, player, round));
        }
        bot_observe(match->bots[player], hand_from_letter(pair[player], RPSLS_SYMBOL_COUNT),
                    hand_from_letter(pair[!player], RPSLS_SYMBOL_COUNT));
    }
}

bool rpsls_match_step(RpslsMatch *match, Error *error) {
    int64_t round = scorer_rounds(&match->scorer);
    for (RpslsPlayer player = RPSLS_A; player <= RPSLS_B; player++) {
        if (sequence_used_up(match) && !match->queued[player] &&
            !bot_check(match->bots[player], error)) {
            return false;
        }
    }
    if (scorer_feed(&match->scorer, next_hand(match, RPSLS_A), error) != SCORED_HALF ||
        scorer_feed(&match->scorer, next_hand(match, RPSLS_B), error) != SCORED_ROUND) {
        return false;
    }
    match->queued[RPSLS_A] = match->queued[RPSLS_B] = 0;
    match->recent[ring_index(round)] = match->scorer.last;
    store_round(match, round, match->scorer.last.a, match->scorer.last.b);
    series_add(&match->lead, (double)(round + 1), (double)scorer_lead(&match->scorer));
    return true;
}

bool rpsls_match_check(const RpslsMatch *match, Error *error) {
    if (match->faulty && sequence_used_up(match)) {
        *error = match->fault;
        return false;
    }
    return true;
}

void rpsls_match_add_notes(const RpslsMatch *match, Notes *notes) {
    if (match->decided_after && match->decided_after < match->sequence_rounds) {
        notes_add(notes, NULL, 0,
                  "best of %" PRId64 " is decided after round %" PRId64
                  ", but a sequence is always counted to its end; cut it off there, or play "
                  "without best_of",
                  match->best_of, match->decided_after);
    }
}

void rpsls_match_add_unattended_notes(const RpslsMatch *match, Notes *notes) {
    if (takes_throws(match) && awaited_person(match) != RPSLS_NOBODY) {
        bool is_a = awaited_person(match) == RPSLS_A;
        notes_add(notes, NULL, 0,
                  "the match stops where %s would have to throw, since a person needs the window; "
                  "let a bot play, as in --set %s=random",
                  is_a ? "A" : "B", is_a ? "a" : "b");
    } else if (match->kinds[RPSLS_A] && rpsls_decided(match) &&
               scorer_rounds(&match->scorer) == match->sequence_rounds) {
        notes_add(notes, NULL, 0,
                  "the sequence has decided the match, so no bot gets to play; raise best_of");
    }
}

void rpsls_match_encode(const RpslsMatch *match, Encoder *encoder) {
    const Scorer *scorer = &match->scorer;
    ENCODE(encoder, "match", match->seed, scorer->wins_a, scorer->wins_b, scorer->draws);
    encode_text(encoder, "queued", &match->queued[RPSLS_A], match->queued[RPSLS_A] != 0);
    encode_text(encoder, "queued_b", &match->queued[RPSLS_B], match->queued[RPSLS_B] != 0);
    encode_text(encoder, "letters", match->letters, strlen(match->letters));

    char letters[2 * RPSLS_RECENT_ROUNDS] = "";
    size_t length = 0;
    for (int64_t age = MIN(scorer_rounds(scorer), RPSLS_RECENT_ROUNDS) - 1; age >= 0; age--) {
        letters[length++] = rpsls_recent(match, age)->a;
        letters[length++] = rpsls_recent(match, age)->b;
    }
    encode_text(encoder, "recent", letters, length);

    int64_t leads[SERIES_CAPACITY] = {0};
    for (size_t i = 0; i < match->lead.count; i++) {
        leads[i] = (int64_t)match->lead.points[i].y;
    }
    encode_row(encoder, "lead", leads, match->lead.count);
}

static void decode_queued(RpslsMatch *match, Decoder *decoder, const char *row,
                          RpslsPlayer player) {
    size_t length;
    decode_expect(decoder, row);
    const char *hand = decode_text(decoder, &length);
    if (length == 1 && rpsls_is_symbol((unsigned char)hand[0]) && rpsls_turn(match) == player) {
        match->queued[player] = hand[0];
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

/* Also brings the bots up to date. */
static void decode_letters(RpslsMatch *match, Decoder *decoder) {
    int64_t rounds = scorer_rounds(&match->scorer);
    int64_t kept = rounds == 0 ? 0 : (rounds - 1) % RPSLS_STORED_ROUNDS + 1;
    const char *pair = decode_rounds(decoder, "letters", kept);
    for (int64_t round = rounds - kept; pair && round < rounds; round++, pair += 2) {
        store_round(match, round, pair[0], pair[1]);
    }
    kept = MIN(rounds, RPSLS_RECENT_ROUNDS);
    pair = decode_rounds(decoder, "recent", kept);
    for (int64_t round = rounds - kept; pair && round < rounds; round++, pair += 2) {
        match->scorer.last = (Round){pair[0], pair[1], rpsls_winner(pair[0], pair[1])};
        match->recent[ring_index(round)] = match->scorer.last;
    }
}

/* Which rounds the curve has kept follows from their number, so only its heights are stored. */
static void decode_lead(RpslsMatch *match, Decoder *decoder) {
    int64_t rounds = scorer_rounds(&match->scorer);
    Series *lead = &match->lead;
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

void rpsls_match_decode(RpslsMatch *match, Decoder *decoder) {
    Scorer *scorer = &match->scorer;
    int64_t max_rounds = match->faulty ? match->sequence_rounds : MAX_ROUNDS;
    decode_expect(decoder, "match");
    match->seed = decode_value(decoder, match->seed, match->seed);
    scorer->wins_a = decode_value(decoder, 0, max_rounds);
    scorer->wins_b = decode_value(decoder, 0, max_rounds - scorer->wins_a);
    scorer->draws = decode_value(decoder, 0, max_rounds - scorer->wins_a - scorer->wins_b);
    decode_queued(match, decoder, "queued", RPSLS_A);
    decode_queued(match, decoder, "queued_b", RPSLS_B);
    decode_letters(match, decoder);
    decode_lead(match, decoder);
}
