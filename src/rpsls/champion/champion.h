/* The strongest bot, a meta-predictor. Each round it
 *   1. extracts several hundred features from the history (features.c),
 *   2. adds the hands of the most successful ones, for itself and for the opponent (learners.c),
 *   3. turns all that into forecasts of the opponent's hand (learners.c),
 *   4. throws the best reply to a mix of the forecasts, weighted by what each has won lately,
 *   5. unless those replies have been losing: then it is being predicted, and throws at random. */
#ifndef RPSLS_CHAMPION_CHAMPION_H
#define RPSLS_CHAMPION_CHAMPION_H

#include "rpsls/bot.h"

enum { MAX_FEATURES = 700, MAX_SHARES = 128, SITUATIONS = 5, ENCODINGS = 8 };

/* A hand that may be related to the opponent's next one, such as "what it threw the last time
 * things went like this" or "what it expects of me". The learners find out how it is related. */
typedef struct Feature {
    uint8_t hand;
    uint8_t situation; /* such as how sure it is; the learners keep a record for each */
} Feature;

/* A probability distribution over the hands. */
typedef struct HandShares {
    double of[MAX_SYMBOLS];
} HandShares;

/* The same index holds the same kind of feature in every round. */
typedef struct Features {
    Feature items[MAX_FEATURES];
    int count;
    int plain_count; /* the first so many are those that a plain meta-predictor would use */
    HandShares shares[MAX_SHARES]; /* the counts behind some features */
    int share_count;
} Features;

/* By encoding and age. An encoding gives each round a code, and rounds with equal codes match. */
typedef struct Extractor {
    uint8_t codes[ENCODINGS][HISTORY_ROUNDS];
    uint8_t match_lengths[ENCODINGS][HISTORY_ROUNDS]; /* with the newest rounds */
    double totals[SIDES][MAX_SYMBOLS];
} Extractor;

/* Replaces the features. Call it once before each round. */
void features_extract(Features *features, Extractor *extractor, const HandHistory *history);

void features_add(Features *features, Hand hand, int situation);

/* Follow the leader, as in Iocaine Powder. Each feature, rotated by each number of steps (beat it,
 * beat what beats it, and so on), is a strategy, and scores what it would have won. */
typedef struct Leaderboard {
    double scores[MAX_FEATURES][MAX_SYMBOLS];
} Leaderboard;

/* Scores the first `count` features. Old scores are multiplied by `decay`. */
void leaderboard_learn(Leaderboard *board, const Feature *features, int count, Hand actual,
                       double decay, int symbols);

/* The hand that the leading strategy would throw now. */
Hand leaderboard_predict(const Leaderboard *board, const Feature *features, int count, int symbols);

enum { HORIZONS = 3, MIXTURES = 3, MAX_EXPERTS = MAX_FEATURES * HORIZONS + MAX_SHARES };

/* Bayesian mixtures of experts. An expert follows one feature and counts how many steps from it the
 * opponent's hand has been, which covers every depth of second-guessing. A mixture weights the
 * experts by how well they have predicted, and shares some weight out anew each round in case the
 * opponent changes (fixed share: Herbster and Warmuth, 1998). The mixtures differ in how much. */
typedef struct Mixtures {
    double steps_seen[MAX_FEATURES][SITUATIONS][HORIZONS][MAX_SYMBOLS];
    HandShares predictions[MAX_EXPERTS];
    double weight[MAX_EXPERTS][MIXTURES];
    double mean_weight[MAX_EXPERTS]; /* a moving average */
    int experts;
    HandShares forecasts[MIXTURES]; /* the result */
} Mixtures;

void mixtures_predict(Mixtures *mixtures, const Features *features, int symbols);
void mixtures_learn(Mixtures *mixtures, const Features *features, Hand actual, int symbols);

/* Softmax regression, learned by gradient descent. The mixtures look for the one expert that is
 * right; this adds up many weak features, for an opponent that weighs many things at once. */
typedef struct Regression {
    double weights[MAX_FEATURES][SITUATIONS][MAX_SYMBOLS]; /* by steps from its hand */
    double share_weights[MAX_SHARES][MAX_SYMBOLS];
    HandShares forecast; /* the result */
} Regression;

void regression_predict(Regression *regression, const Features *features, int symbols);
void regression_learn(Regression *regression, const Features *features, Hand actual, int symbols);

enum { BOARDS = 6, FORECASTS = MIXTURES + 1 };

/* All of it starts zeroed. */
typedef struct Champion {
    Extractor extractor;
    Features features;
    int extracted; /* the first so many features; the rest come from the boards */
    Leaderboard boards[SIDES][BOARDS];
    Mixtures mixtures;
    Regression regression;
    double scores[FORECASTS]; /* what the best reply to each has won lately */
    Hand reply;
    bool threw_reply;
    double drawdown; /* what the replies have lost since their peak */
    double net_loss; /* what throwing them has lost in the whole match */
} Champion;

/* The bot's memory is a Champion. */
Hand champion_choose(Bot *bot);

#endif
