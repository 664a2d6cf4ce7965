#include "rpsls/champion/clues.h"

#include <assert.h>
#include <string.h>

enum { DEEPEST_ORDER = 6, LONGEST_RUN = 24, LAGS = 6, PLAIN_LENSES = 3, MEMORIES = 3 };

typedef struct Lens {
    bool own, their, outcome;    /* what it compares */
    bool steps;                  /* it sees the steps from hand to hand, and not the hands */
    int first_order, last_order; /* the context lengths that are counted */
    int last_fading_order;       /* and those that are also counted with short memories */
} Lens;

static const Lens lenses[LENSES] = {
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
    double keep;
    int reach;
} memories[MEMORIES] = {{1, HISTORY_ROUNDS}, {0.98, 300}, {0.85, 60}};

/* What each side went on to throw, by age. */
typedef struct Sequels {
    uint8_t hands[SIDES][HISTORY_ROUNDS];
    int count;
} Sequels;

void clues_add(Clues *clues, Hand hand, int situation) {
    assert(clues->count < MAX_CLUES);
    clues->items[clues->count++] = (Clue){(uint8_t)hand, (uint8_t)situation};
}

static int last_step(const HandHistory *history, Side side, int age) {
    return hand_steps(history_hand(history, side, age + 1), history_hand(history, side, age),
                      history->symbols);
}

static uint8_t look_at_last_round(const Lens *lens, const HandHistory *history) {
    Hand own = history_hand(history, OWN, 0);
    Hand their = history_hand(history, THEIR, 0);
    int look = lens->outcome ? hand_steps(own, their, history->symbols) : 0;
    if (lens->own) {
        look = look * MAX_SYMBOLS + (lens->steps ? last_step(history, OWN, 0) : own);
    }
    if (lens->their) {
        look = look * MAX_SYMBOLS + (lens->steps ? last_step(history, THEIR, 0) : their);
    }
    return (uint8_t)look;
}

/* runs[age] is about the rounds before the one of that age, which is their sequel. */
static void extend_runs(uint8_t *runs, uint8_t *looks, uint8_t look, int length) {
    memmove(looks + 1, looks, HISTORY_ROUNDS - 1);
    looks[0] = look;
    for (int age = 0; age + 1 < length; age++) {
        runs[age] = (uint8_t)((looks[age + 1] == look) * MIN(runs[age] + 1, LONGEST_RUN));
    }
}

/* With `steps`, each old step is taken again from the last hand. */
static void list_sequels(Sequels *sequels, const HandHistory *history, bool steps) {
    sequels->count = (int)MIN(history->rounds, HISTORY_ROUNDS - 1);
    for (Side side = OWN; side < SIDES; side++) {
        Hand last = history_hand(history, side, 0);
        for (int age = 0; age < sequels->count; age++) {
            Hand hand = steps ? hand_turn(last, last_step(history, side, age), history->symbols)
                              : history_hand(history, side, age);
            sequels->hands[side][age] = (uint8_t)hand;
        }
    }
}

/* The hand with the highest score. Opponents break ties in ways of their own, so with three symbols
 * every kind of tie is a situation to itself. */
static void add_leader(Clues *clues, const double *scores, int symbols) {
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
    clues_add(clues, leader, situation);
}

static void add_count_clues(Clues *clues, const double *counts, bool rarest_too, int symbols) {
    double values[MAX_SYMBOLS] = {0};
    double rarities[MAX_SYMBOLS] = {0};
    for (Hand hand = 0; hand < symbols; hand++) {
        values[hand] = hand_value(hand, counts, symbols);
        rarities[hand] = -counts[hand];
    }
    add_leader(clues, counts, symbols);
    add_leader(clues, values, symbols);
    if (rarest_too) {
        add_leader(clues, rarities, symbols);
    }
}

static void add_odds(Clues *clues, const double *counts, int symbols) {
    const double prior = 0.7;
    double total = 0;
    for (Hand hand = 0; hand < symbols; hand++) {
        total += counts[hand] + prior;
    }
    assert(clues->odds_count < MAX_ODDS);
    Odds *odds = &clues->odds[clues->odds_count++];
    for (Hand hand = 0; hand < symbols; hand++) {
        odds->of[hand] = (counts[hand] + prior) / total;
    }
}

/* Context models: what followed whenever the last so many rounds looked as they do now. */
static void count_sequels(Clues *clues, const Lens *lens, const uint8_t *runs,
                          const Sequels *sequels, int memory, int symbols) {
    double counts[DEEPEST_ORDER + 1][SIDES][MAX_SYMBOLS] = {0};
    int last_order = memory == 0 ? lens->last_order : lens->last_fading_order;
    double weight = 1;
    for (int age = 0; age < MIN(sequels->count, memories[memory].reach); age++) {
        int order = MIN(runs[age], last_order);
        counts[order][OWN][sequels->hands[OWN][age]] += weight;
        counts[order][THEIR][sequels->hands[THEIR][age]] += weight;
        weight *= memories[memory].keep;
    }
    for (int order = last_order; order >= lens->first_order; order--) {
        for (Side side = OWN; side < SIDES; side++) {
            for (Hand hand = 0; hand < symbols; hand++) {
                counts[order][side][hand] += counts[order + 1][side][hand];
            }
            add_count_clues(clues, counts[order][side], memory == 0, symbols);
            add_odds(clues, counts[order][side], symbols);
        }
    }
}

static void add_sequel(Clues *clues, const Sequels *sequels, int age, int situation) {
    for (Side side = OWN; side < SIDES; side++) {
        clues_add(clues, sequels->count > 0 ? sequels->hands[side][age] : 0, situation);
    }
}

/* History matching: what followed the newest match of each length, and the longest match. */
static void match_history(Clues *clues, const Lens *lens, const uint8_t *runs,
                          const Sequels *sequels) {
    int newest[LONGEST_RUN + 1] = {0};
    int longest = 0;
    int oldest_of_longest = 0;
    for (int age = 0; age < sequels->count; age++) {
        while (longest < runs[age]) {
            newest[++longest] = age;
        }
        oldest_of_longest = runs[age] == longest ? age : oldest_of_longest;
    }
    for (int length = 1; length <= lens->last_order; length++) {
        add_sequel(clues, sequels, newest[MIN(length, longest)], longest >= length);
    }
    int sureness = (longest > lens->last_order) + (longest > 2 * lens->last_order);
    add_sequel(clues, sequels, newest[longest], sureness);
    add_sequel(clues, sequels, oldest_of_longest, sureness);
}

/* Reflexes: rules that need only the last few hands, the last result or the round's number. */
static void add_reflexes(Clues *clues, const HandHistory *history) {
    int symbols = history->symbols;
    Hand own = history_hand(history, OWN, 0);
    Hand their = history_hand(history, THEIR, 0);
    for (int own_times = 0; own_times < symbols; own_times++) {
        for (int their_times = 0; their_times < symbols; their_times++) {
            Hand hand = (own_times * own + their_times * their) % symbols;
            clues_add(clues, hand, 0);
            clues_add(clues, hand, history_payoff(history, 0) + 1);
            clues_add(clues, hand, (int)(history->rounds % 2));
            clues_add(clues, hand, (int)(history->rounds % 3));
        }
    }
    for (Side side = OWN; side < SIDES; side++) {
        for (int age = 1; age < LAGS; age++) {
            clues_add(clues, history_hand(history, side, age), 0);
        }
    }
}

/* For opponents that count further back than the history reaches. */
static void add_totals(Clues *clues, Matcher *matcher, const HandHistory *history) {
    for (Side side = OWN; side < SIDES; side++) {
        matcher->totals[side][history_hand(history, side, 0)] += history->rounds > 0;
        add_count_clues(clues, matcher->totals[side], true, history->symbols);
    }
}

/* Frequency models over the last so many rounds. */
static void add_windows(Clues *clues, const HandHistory *history) {
    static const int windows[] = {5, 10, 20, 50, 100};
    for (Side side = OWN; side < SIDES; side++) {
        double counts[MAX_SYMBOLS] = {0};
        int age = 0;
        for (size_t i = 0; i < COUNT_OF(windows); i++) {
            for (; age < MIN(windows[i], history_length(history)); age++) {
                counts[history_hand(history, side, age)]++;
            }
            add_count_clues(clues, counts, true, history->symbols);
        }
    }
}

void clues_gather(Clues *clues, Matcher *matcher, const HandHistory *history) {
    clues->count = clues->odds_count = 0;
    add_totals(clues, matcher, history);
    Sequels hands;
    Sequels steps;
    list_sequels(&hands, history, false);
    list_sequels(&steps, history, true);
    for (int i = 0; i < LENSES; i++) {
        const Lens *lens = &lenses[i];
        const Sequels *sequels = lens->steps ? &steps : &hands;
        extend_runs(matcher->runs[i], matcher->looks[i], look_at_last_round(lens, history),
                    history_length(history));
        match_history(clues, lens, matcher->runs[i], sequels);
        if (i < PLAIN_LENSES) {
            clues->plain_count = clues->count;
        }
    }
    for (int i = 0; i < LENSES; i++) {
        for (int memory = 0; memory < MEMORIES; memory++) {
            count_sequels(clues, &lenses[i], matcher->runs[i], lenses[i].steps ? &steps : &hands,
                          memory, history->symbols);
        }
    }
    add_reflexes(clues, history);
    add_windows(clues, history);
}
