#include "rpsls/ladder.h"

#include "base/message.h"
#include "base/suggest.h"
#include "base/text.h"
#include "rpsls/champion/champion.h"

/* With five symbols two hands beat each, and always taking the same would give a bot away. */
static Hand any_hand_beating(Mind *mind, Hand hand) {
    int symbols = mind->history.symbols;
    int steps = 2 + 2 * (int)random_below(&mind->random, (uint64_t)symbols / 2);
    return hand_turn(hand, steps, symbols);
}

static Hand sheldon(Mind *mind) {
    int symbols = mind->history.symbols;
    return hand_from_letter(symbols == CLASSIC_SYMBOL_COUNT ? ROCK : SPOCK, symbols);
}

static Hand cycler(Mind *mind) {
    const HandHistory *history = &mind->history;
    return history->rounds == 0 ? mind_any_hand(mind)
                                : hand_turn(history_hand(history, OWN, 0), 1, history->symbols);
}

static Hand copycat(Mind *mind) {
    return mind->history.rounds == 0 ? mind_any_hand(mind) : history_hand(&mind->history, THEIR, 0);
}

static Hand avenger(Mind *mind) {
    return any_hand_beating(mind, copycat(mind));
}

static Hand restless(Mind *mind) {
    const HandHistory *history = &mind->history;
    if (history->rounds == 0) {
        return mind_any_hand(mind);
    }
    int steps = 1 + (int)random_below(&mind->random, (uint64_t)history->symbols - 1);
    return hand_turn(history_hand(history, OWN, 0), steps, history->symbols);
}

static Hand gambler(Mind *mind) {
    bool won = history_payoff(&mind->history, 0) > 0;
    return won ? history_hand(&mind->history, OWN, 0) : restless(mind);
}

/* Whether the round at `age` began as the coming one does: after the same hands on both sides. */
static bool follows_same_round(const HandHistory *history, int age) {
    return history_hand(history, OWN, age + 1) == history_hand(history, OWN, 0) &&
           history_hand(history, THEIR, age + 1) == history_hand(history, THEIR, 0);
}

static Hand reply_to_counts(Mind *mind, bool only_after_same_round) {
    const HandHistory *history = &mind->history;
    double counts[MAX_SYMBOLS] = {0};
    counts[mind_any_hand(mind)] = 0.25; /* breaks ties */
    for (int age = 0; age < history_length(history) - only_after_same_round; age++) {
        if (!only_after_same_round || follows_same_round(history, age)) {
            counts[history_hand(history, THEIR, age)]++;
        }
    }
    return hand_best_reply(counts, history->symbols);
}

static Hand counter(Mind *mind) {
    return reply_to_counts(mind, false);
}

static Hand markov(Mind *mind) {
    return reply_to_counts(mind, true);
}

static Hand historian(Mind *mind) {
    enum { LONG_ENOUGH = 20 };
    const HandHistory *history = &mind->history;
    int kept = history_length(history);
    int longest = 0;
    Hand expected = mind_any_hand(mind);
    for (int distance = 1; distance < kept && longest < LONG_ENOUGH; distance++) {
        int length = 0;
        while (length < LONG_ENOUGH && distance + length < kept &&
               history_hand(history, THEIR, length) ==
                   history_hand(history, THEIR, distance + length)) {
            length++;
        }
        if (length > longest) {
            longest = length;
            expected = history_hand(history, THEIR, distance - 1);
        }
    }
    return any_hand_beating(mind, expected);
}

static const BotKind ladder[] = {
    {"sheldon", N_("Always Spock. What could be better?"), sheldon, 0},
    {"cycler", N_("Goes round and round the circle."), cycler, 0},
    {"copycat", N_("Throws what you threw last."), copycat, 0},
    {"avenger", N_("Beats the hand that you just threw."), avenger, 0},
    {"restless", N_("Never throws the same hand twice in a row."), restless, 0},
    {"gambler", N_("Keeps a winning hand and drops any other."), gambler, 0},
    {"random", N_("Has no plan, so there is none to see through."), mind_any_hand, 0},
    {"counter", N_("Counts your hands and beats your favorites."), counter, 0},
    {"markov", N_("Knows what you did after each kind of round."), markov, 0},
    {"historian", N_("Waits for your history to repeat itself."), historian, 0},
    {"champion", N_("Knows that you know that it knows."), champion_choose, sizeof(Champion)},
};

size_t ladder_count(void) {
    return COUNT_OF(ladder);
}

const BotKind *ladder_bot(size_t rung) {
    return &ladder[rung];
}

const BotKind *ladder_find(const char *name, Error *error) {
    Suggestion suggestion = {.typed = name};
    for (size_t rung = 0; rung < COUNT_OF(ladder); rung++) {
        if (text_same(name, ladder[rung].name)) {
            return &ladder[rung];
        }
        suggestion_offer(&suggestion, ladder[rung].name);
    }
    error_set(error, "unknown bot '%s'; %p", name, suggestion_advice(&suggestion));
    return NULL;
}
