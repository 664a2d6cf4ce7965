/* A computer player. It chooses its next hand as soon as a round is over, from the finished rounds
 * alone, so it cannot see the throw that it will meet. The same seed and rounds give the same hands
 * with every compiler. */
#ifndef RPSLS_BOT_H
#define RPSLS_BOT_H

#include "base/error.h"
#include "base/random.h"
#include "rpsls/hand.h"

typedef enum Side { OWN, THEIR, SIDES } Side;

enum { HISTORY_ROUNDS = 1024 };

/* The finished rounds as one player saw them. */
typedef struct HandHistory {
    int symbols;
    int64_t rounds;
    uint8_t hands[SIDES][HISTORY_ROUNDS]; /* a ring */
} HandHistory;

/* The last round has age 0, and `age` is below HISTORY_ROUNDS. Before the match all hands are 0. */
static inline Hand history_hand(const HandHistory *history, Side side, int age) {
    return history->hands[side][(uint64_t)(history->rounds - 1 - age) % HISTORY_ROUNDS];
}

static inline int history_payoff(const HandHistory *history, int age) {
    return hand_payoff(history_hand(history, OWN, age), history_hand(history, THEIR, age),
                       history->symbols);
}

/* How many rounds are kept. */
static inline int history_length(const HandHistory *history) {
    return (int)MIN(history->rounds, HISTORY_ROUNDS);
}

static inline void history_add(HandHistory *history, Hand own, Hand their) {
    history->hands[OWN][history->rounds % HISTORY_ROUNDS] = (uint8_t)own;
    history->hands[THEIR][history->rounds % HISTORY_ROUNDS] = (uint8_t)their;
    history->rounds++;
}

typedef struct Bot Bot;

typedef struct BotKind {
    const char *name;
    const char *character;    /* a whole constant sentence, for the screen */
    Hand (*choose)(Bot *bot); /* called exactly once before each round */
    size_t memory_size;
} BotKind;

/* All that a bot has to go by. */
struct Bot {
    const BotKind *kind;
    HandHistory history;
    RandomStream random;
    void *memory; /* kind->memory_size bytes of its own, zeroed at the start */
    Hand committed;
};

/* `symbols` is RPSLS_SYMBOL_COUNT or CLASSIC_SYMBOL_COUNT. Nothing is allocated after this. */
Bot *bot_create(const BotKind *kind, int symbols, uint64_t seed, Error *error);
void bot_destroy(Bot *bot);

/* Forgets the match so far. */
void bot_restart(Bot *bot, uint64_t seed);

/* The hand that it is committed to for the coming round. A script may have none, so call bot_check
 * (script.h) first. */
Hand bot_hand(const Bot *bot);

/* Ends the round. `own` is bot_hand, unless someone else threw in the bot's place. */
void bot_observe(Bot *bot, Hand own, Hand their);

/* The bots that come with the program, the simple ones first. */
size_t ladder_count(void);
const BotKind *ladder_bot(size_t index);

/* NULL, with a suggestion in `error`, if there is none of that name. */
const BotKind *ladder_find(const char *name, Error *error);

/* For `choose` functions: any hand in play, each as likely. */
Hand bot_random_hand(Bot *bot);

#endif
