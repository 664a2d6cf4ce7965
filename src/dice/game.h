/* One game in play. Its rules are a text such as assets/dice/potluck.dice, which language/ has read
 * into statements. The game moves a statement at a time, and chance enters only at a `roll`. */
#ifndef DICE_GAME_H
#define DICE_GAME_H

#include "base/random.h"
#include "dice/rules.h"
#include "language/evaluate.h"

enum { DICE_MAX_PAYMENTS = 16 };

typedef struct DicePayment {
    int statement; /* a `pay` or a `win` */
    DiceParty payer, payee;
    int64_t amount;    /* above 0 */
    bool before_throw; /* such as an ante */
} DicePayment;

/* What happened in the newest frame. */
typedef struct DiceThrow {
    int statement; /* the `roll`, or NO_NODE if there was none */
    Value roll;    /* its count is 0 if there was none */

    /* In order. If there are too many, the last entry holds the newest. */
    DicePayment payments[DICE_MAX_PAYMENTS];
    int payment_count;
} DiceThrow;

typedef struct DiceGame {
    const DiceRules *rules; /* borrowed */
    Value *variables;

    /* Read them with dice_game_ran. */
    uint64_t frame;
    uint64_t *ran_in; /* for each statement: the newest frame that ran it */

    bool running; /* false before the first game; a game that is over keeps its last state */
    int at;       /* the statement that comes next, or that ended the game */
    int64_t coins[DICE_PARTIES]; /* the pot, and each player's gain in this game; their sum is 0 */
    int64_t rounds;              /* of its loops */
    int64_t throws;              /* its frames */
    DiceThrow last;
    Division *divisions; /* borrowed, and usually NULL; see Scope */
} DiceGame;

/* After a failure too, release it with dice_game_free. */
bool dice_game_init(DiceGame *game, const DiceRules *rules, Error *error);
void dice_game_free(DiceGame *game);

/* One frame: starts a game if none is running, throws once, and plays on up to the next `roll` or
 * the end. After a failure the game can be read but not played on. */
bool dice_game_throw(DiceGame *game, RandomStream *random, Error *error);

/* Of a game that is over: the first player who gained most, or DICE_POT for a draw. */
DiceParty dice_game_winner(const DiceGame *game);

/* The newest frame's `roll` statement, or NULL if it had none. */
const Statement *dice_game_last_roll(const DiceGame *game);

/* Whether the newest frame ran the statement. A condition runs whether or not it holds. */
static inline bool dice_game_ran(const DiceGame *game, int statement) {
    return game->ran_in[statement] == game->frame;
}

/* The same for one of rules->written, of which a game may run several copies. */
bool dice_game_ran_written(const DiceGame *game, int written);

/* The pieces of a frame, for the solver, which tries each outcome in place of a throw. */

/* Carries out the statement at `game->at`, which is no roll, and returns the one that is next. */
int dice_game_execute(DiceGame *game, Scope *scope, const Statement *statement);

/* For the dice of a plan from `first` up to `end`. They are the draw's digits, each in the base of
 * its die's sides. */
static inline void dice_faces_of_draw(const DiceRules *rules, const RollPlan *plan, int first,
                                      int end, uint64_t draw, int64_t *faces) {
    const DiceDie *dice = rules->dice.items;
    for (int i = first; i < end; i++) {
        uint64_t sides = (uint64_t)plan->sides[i];
        faces[i] = dice_face(&dice[plan->dice[i]], (int64_t)(draw % sides));
        draw /= sides;
    }
}

/* One of 0 to ways - 1, each exactly as likely. Up to 2^32 ways it needs no division: the result is
 * the top of a product, and the few products that would favor some results are drawn again (Lemire,
 * 2019). */
static inline uint64_t dice_draw(RandomStream *random, uint64_t ways) {
    if (ways > UINT32_MAX) {
        return random_below(random, ways);
    }
    uint64_t product;
    do {
        product = (random_next(random) >> 32) * ways;
    } while ((uint32_t)product < ways && (uint32_t)product < -(uint32_t)ways % (uint32_t)ways);
    return product >> 32;
}

#endif
