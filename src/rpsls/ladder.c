/* The built-in bots. Each is a function that chooses its next hand, and a row of the ladder. */
#include "rpsls/bot.h"

#include "base/message.h"
#include "base/suggest.h"
#include "base/text.h"
#include "rpsls/champion/champion.h"

/* With five symbols two hands beat each, and always taking the same would give a bot away. */
static Hand any_hand_beating(Bot *bot, Hand hand) {
    int symbols = bot->history.symbols;
    int steps = 2 + 2 * (int)random_below(&bot->random, (uint64_t)symbols / 2);
    return hand_rotate(hand, steps, symbols);
}

static Hand sheldon(Bot *bot) {
    int symbols = bot->history.symbols;
    return hand_from_letter(symbols == CLASSIC_SYMBOL_COUNT ? ROCK : SPOCK, symbols);
}

static Hand cycler(Bot *bot) {
    const HandHistory *history = &bot->history;
    return history->rounds == 0 ? bot_random_hand(bot)
                                : hand_rotate(history_hand(history, OWN, 0), 1, history->symbols);
}

static Hand copycat(Bot *bot) {
    return bot->history.rounds == 0 ? bot_random_hand(bot) : history_hand(&bot->history, THEIR, 0);
}

static Hand avenger(Bot *bot) {
    return any_hand_beating(bot, copycat(bot));
}

static Hand restless(Bot *bot) {
    const HandHistory *history = &bot->history;
    if (history->rounds == 0) {
        return bot_random_hand(bot);
    }
    int steps = 1 + (int)random_below(&bot->random, (uint64_t)history->symbols - 1);
    return hand_rotate(history_hand(history, OWN, 0), steps, history->symbols);
}

static Hand gambler(Bot *bot) {
    bool won = history_payoff(&bot->history, 0) > 0;
    return won ? history_hand(&bot->history, OWN, 0) : restless(bot);
}

/* Whether the round at `age` began as the coming one does: after the same hands on both sides. */
static bool follows_same_round(const HandHistory *history, int age) {
    return history_hand(history, OWN, age + 1) == history_hand(history, OWN, 0) &&
           history_hand(history, THEIR, age + 1) == history_hand(history, THEIR, 0);
}

static Hand reply_to_counts(Bot *bot, bool only_after_same_round) {
    const HandHistory *history = &bot->history;
    double counts[MAX_SYMBOLS] = {0};
    counts[bot_random_hand(bot)] = 0.25; /* breaks ties */
    for (int age = 0; age < history_length(history) - only_after_same_round; age++) {
        if (!only_after_same_round || follows_same_round(history, age)) {
            counts[history_hand(history, THEIR, age)]++;
        }
    }
    return hand_best_reply(counts, history->symbols);
}

static Hand counter(Bot *bot) {
    return reply_to_counts(bot, false);
}

static Hand markov(Bot *bot) {
    return reply_to_counts(bot, true);
}

static Hand historian(Bot *bot) {
    enum { LONG_ENOUGH = 20 };
    const HandHistory *history = &bot->history;
    int kept = history_length(history);
    int longest = 0;
    Hand expected = bot_random_hand(bot);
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
    return any_hand_beating(bot, expected);
}

static const BotKind ladder[] = {
    {"sheldon", N_("Always Spock. What could be better?"), sheldon, 0},
    {"cycler", N_("Goes round and round the circle."), cycler, 0},
    {"copycat", N_("Throws what you threw last."), copycat, 0},
    {"avenger", N_("Beats the hand that you just threw."), avenger, 0},
    {"restless", N_("Never throws the same hand twice in a row."), restless, 0},
    {"gambler", N_("Keeps a winning hand and drops any other."), gambler, 0},
    {"random", N_("Has no plan, so there is none to see through."), bot_random_hand, 0},
    {"counter", N_("Counts your hands and beats your favorites."), counter, 0},
    {"markov", N_("Knows what you did after each kind of round."), markov, 0},
    {"historian", N_("Waits for your history to repeat itself."), historian, 0},
    {"champion", N_("Knows that you know that it knows."), champion_choose, sizeof(Champion)},
};

size_t ladder_count(void) {
    return COUNT_OF(ladder);
}

const BotKind *ladder_bot(size_t index) {
    return &ladder[index];
}

const BotKind *ladder_find(const char *name, Error *error) {
    Suggestion suggestion = {.typed = name};
    for (size_t index = 0; index < COUNT_OF(ladder); index++) {
        if (text_same(name, ladder[index].name)) {
            return &ladder[index];
        }
        suggestion_offer(&suggestion, ladder[index].name);
    }
    error_set(error, "unknown bot '%s'; %p", name, suggestion_advice(&suggestion));
    return NULL;
}
