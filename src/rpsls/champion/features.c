/* Feature extraction: history matching, Markov models and frequency counts. */
#include "rpsls/champion/champion.h"

#include <assert.h>
#include <string.h>

enum { MAX_ORDER = 6, MAX_MATCH = 24, LAGS = 6, PLAIN_ENCODINGS = 3, MEMORIES = 3 };

typedef struct Encoding {
    bool own, their, outcome;    /* what it compares */
    bool steps;                  /* it sees the steps from hand to hand, and not the hands */
    int first_order, last_order; /* the context lengths that are counted */
    int last_fading_order;       /* and those that are also counted with short memories */
} Encoding;

static const Encoding encodings[ENCODINGS] = {
    {.own = true, .their = true, .last_order = 3, .last_fading_order = 2},
    {.own = true, .first_order = 1, .last_order = 5, .last_fading_order = 2},
    {.their = true, .first_order = 1, .last_order = 5, .last_fading_order = 2},
    {.outcome = true, .first_order = 1, .last_order = 1, .last_fading_order = 1},
    {.outcome = true, .steps = true, .last_order = 2, .last_fading_order = 1},
    {.own = true, .steps = true, .first_order = 1, .last_order = 2},
    {.their = true, .steps = true, .first_order = 1, .last_order = 2},
    {.own = true, .outcome = true, .steps = true, .first_order = 1, .last_order = 2},
};

/* What a round's weight is multiplied by as it ages, and the age at which it is dropped. */
static const struct {
    double decay;
    int max_age;
} memories[MEMORIES] = {{1, HISTORY_ROUNDS}, {0.98, 300}, {0.85, 60}};

/* What each side went on to throw, by age. */
typedef struct Successors {
    uint8_t hands[SIDES][HISTORY_ROUNDS];
    int count;
} Successors;

void features_add(Features *features, Hand hand, int situation) {
    assert(features->count < MAX_FEATURES);
    features->items[features->count++] = (Feature){(uint8_t)hand, (uint8_t)situation};
}

static int last_step(const HandHistory *history, Side side, int age) {
    return hand_steps(history_hand(history, side, age + 1), history_hand(history, side, age),
                      history->symbols);
}

static uint8_t encode_last_round(const Encoding *encoding, const HandHistory *history) {
    Hand own = history_hand(history, OWN, 0);
    Hand their = history_hand(history, THEIR, 0);
    int code = encoding->outcome ? hand_steps(own, their, history->symbols) : 0;
    if (encoding->own) {
        code = code * MAX_SYMBOLS + (encoding->steps ? last_step(history, OWN, 0) : own);
    }
    if (encoding->their) {
        code = code * MAX_SYMBOLS + (encoding->steps ? last_step(history, THEIR, 0) : their);
    }
    return (uint8_t)code;
}

/* Adds the newest round. The round at `age` is the successor of the match in match_lengths[age]. */
static void extend_matches(uint8_t *match_lengths, uint8_t *codes, uint8_t code, int length) {
    memmove(codes + 1, codes, HISTORY_ROUNDS - 1);
    codes[0] = code;
    for (int age = 0; age + 1 < length; age++) {
        match_lengths[age] =
            (uint8_t)((codes[age + 1] == code) * MIN(match_lengths[age] + 1, MAX_MATCH));
    }
}

/* With `steps`, a successor is the old step from hand to hand, applied to the newest hand. */
static void list_successors(Successors *successors, const HandHistory *history, bool steps) {
    successors->count = (int)MIN(history->rounds, HISTORY_ROUNDS - 1);
    for (Side side = OWN; side < SIDES; side++) {
        Hand last = history_hand(history, side, 0);
        for (int age = 0; age < successors->count; age++) {
            Hand hand = steps ? hand_rotate(last, last_step(history, side, age), history->symbols)
                              : history_hand(history, side, age);
            successors->hands[side][age] = (uint8_t)hand;
        }
    }
}

/* The hand with the highest score. Opponents break ties in ways of their own, so with three symbols
 * every kind of tie is a situation of its own. */
static void add_leader(Features *features, const double *scores, int symbols) {
    Hand leader = 0;
    int situation = 0;
    for (Hand hand = 1; hand < symbols; hand++) {
        if (scores[hand] > scores[leader]) {
            leader = hand;
            situation = 0;
        } else if (scores[hand] == scores[leader]) {
            situation = situation ? SITUATIONS - 1 : 1 + (leader + hand) % (SITUATIONS - 2);
        }
    }
    features_add(features, leader, situation);
}

static void add_count_features(Features *features, const double *counts, bool rarest_too,
                               int symbols) {
    double values[MAX_SYMBOLS] = {0};
    double rarities[MAX_SYMBOLS] = {0};
    for (Hand hand = 0; hand < symbols; hand++) {
        values[hand] = hand_value(hand, counts, symbols);
        rarities[hand] = -counts[hand];
    }
    add_leader(features, counts, symbols);
    add_leader(features, values, symbols);
    if (rarest_too) {
        add_leader(features, rarities, symbols);
    }
}

static void add_shares(Features *features, const double *counts, int symbols) {
    const double prior = 0.7;
    double total = 0;
    for (Hand hand = 0; hand < symbols; hand++) {
        total += counts[hand] + prior;
    }
    assert(features->share_count < MAX_SHARES);
    HandShares *shares = &features->shares[features->share_count++];
    for (Hand hand = 0; hand < symbols; hand++) {
        shares->of[hand] = (counts[hand] + prior) / total;
    }
}

/* Markov models: counts what followed whenever the last so many rounds matched. */
static void count_contexts(Features *features, const Encoding *encoding,
                           const uint8_t *match_lengths, const Successors *successors, int memory,
                           int symbols) {
    double counts[MAX_ORDER + 1][SIDES][MAX_SYMBOLS] = {0};
    int last_order = memory == 0 ? encoding->last_order : encoding->last_fading_order;
    double weight = 1;
    for (int age = 0; age < MIN(successors->count, memories[memory].max_age); age++) {
        int order = MIN(match_lengths[age], last_order);
        counts[order][OWN][successors->hands[OWN][age]] += weight;
        counts[order][THEIR][successors->hands[THEIR][age]] += weight;
        weight *= memories[memory].decay;
    }
    for (int order = last_order; order >= encoding->first_order; order--) {
        for (Side side = OWN; side < SIDES; side++) {
            for (Hand hand = 0; hand < symbols; hand++) {
                counts[order][side][hand] += counts[order + 1][side][hand];
            }
            add_count_features(features, counts[order][side], memory == 0, symbols);
            add_shares(features, counts[order][side], symbols);
        }
    }
}

static void add_successor(Features *features, const Successors *successors, int age,
                          int situation) {
    for (Side side = OWN; side < SIDES; side++) {
        features_add(features, successors->count > 0 ? successors->hands[side][age] : 0, situation);
    }
}

/* History matching: what followed the newest match of each length, and the longest match. */
static void match_history(Features *features, const Encoding *encoding,
                          const uint8_t *match_lengths, const Successors *successors) {
    int newest[MAX_MATCH + 1] = {0};
    int longest = 0;
    int oldest_of_longest = 0;
    for (int age = 0; age < successors->count; age++) {
        while (longest < match_lengths[age]) {
            newest[++longest] = age;
        }
        oldest_of_longest = match_lengths[age] == longest ? age : oldest_of_longest;
    }
    for (int length = 1; length <= encoding->last_order; length++) {
        add_successor(features, successors, newest[MIN(length, longest)], longest >= length);
    }
    int confidence = (longest > encoding->last_order) + (longest > 2 * encoding->last_order);
    add_successor(features, successors, newest[longest], confidence);
    add_successor(features, successors, oldest_of_longest, confidence);
}

/* Rules that need only the last few hands, the last result or the round's number. */
static void add_short_rules(Features *features, const HandHistory *history) {
    int symbols = history->symbols;
    Hand own = history_hand(history, OWN, 0);
    Hand their = history_hand(history, THEIR, 0);
    for (int own_times = 0; own_times < symbols; own_times++) {
        for (int their_times = 0; their_times < symbols; their_times++) {
            Hand hand = (own_times * own + their_times * their) % symbols;
            features_add(features, hand, 0);
            features_add(features, hand, history_payoff(history, 0) + 1);
            features_add(features, hand, (int)(history->rounds % 2));
            features_add(features, hand, (int)(history->rounds % 3));
        }
    }
    for (Side side = OWN; side < SIDES; side++) {
        for (int age = 1; age < LAGS; age++) {
            features_add(features, history_hand(history, side, age), 0);
        }
    }
}

/* For opponents that count further back than the history reaches. */
static void add_totals(Features *features, Extractor *extractor, const HandHistory *history) {
    for (Side side = OWN; side < SIDES; side++) {
        extractor->totals[side][history_hand(history, side, 0)] += history->rounds > 0;
        add_count_features(features, extractor->totals[side], true, history->symbols);
    }
}

/* Frequency models over the last so many rounds. */
static void add_windows(Features *features, const HandHistory *history) {
    static const int windows[] = {5, 10, 20, 50, 100};
    for (Side side = OWN; side < SIDES; side++) {
        double counts[MAX_SYMBOLS] = {0};
        int age = 0;
        for (size_t i = 0; i < COUNT_OF(windows); i++) {
            for (; age < MIN(windows[i], history_length(history)); age++) {
                counts[history_hand(history, side, age)]++;
            }
            add_count_features(features, counts, true, history->symbols);
        }
    }
}

void features_extract(Features *features, Extractor *extractor, const HandHistory *history) {
    features->count = features->share_count = 0;
    add_totals(features, extractor, history);
    Successors hands;
    Successors steps;
    list_successors(&hands, history, false);
    list_successors(&steps, history, true);
    for (int i = 0; i < ENCODINGS; i++) {
        const Encoding *encoding = &encodings[i];
        const Successors *successors = encoding->steps ? &steps : &hands;
        extend_matches(extractor->match_lengths[i], extractor->codes[i],
                       encode_last_round(encoding, history), history_length(history));
        match_history(features, encoding, extractor->match_lengths[i], successors);
        if (i < PLAIN_ENCODINGS) {
            features->plain_count = features->count;
        }
    }
    for (int i = 0; i < ENCODINGS; i++) {
        for (int memory = 0; memory < MEMORIES; memory++) {
            count_contexts(features, &encodings[i], extractor->match_lengths[i],
                           encodings[i].steps ? &steps : &hands, memory, history->symbols);
        }
    }
    add_short_rules(features, history);
    add_windows(features, history);
}
