#include "rpsls/champion/champion.h"

/* A `plain` leaderboard ranks only the usual features. Kept for the opponent's side, it imitates
 * other meta-predictors. */
static const struct {
    double decay;
    bool plain;
} board_rules[BOARDS] = {{1, false}, {0.97, false}, {0.85, false},
                         {1, true},  {0.98, true},  {0.9, true}};

static const double SCORE_DECAY = 0.99;
static const double SCORE_GAP = 5; /* a forecast so far behind the best has half the weight */
static const double REGRESSION_WEIGHT = 0.5;
static const double NOISE = 0.06;

/* When to throw at random instead, in rounds lost. */
static const double MAX_DRAWDOWN = 20;
static const double DRAWDOWN_OVERSHOOT = 3;
static const double MAX_NET_LOSS = 30;
static const double FORGIVEN_EACH_ROUND = 0.02;
static const double UNTRIED_WEIGHT = 0.25; /* an opponent may let unthrown replies win, as bait */

static const HandShares *forecast_at(const Champion *champion, int index) {
    return index < MIXTURES ? &champion->mixtures.forecasts[index] : &champion->regression.forecast;
}

static int features_on(const Champion *champion, int board) {
    return board_rules[board].plain ? champion->features.plain_count : champion->extracted;
}

static void learn(Champion *champion, const HandHistory *history) {
    int symbols = history->symbols;
    Hand actual = history_hand(history, THEIR, 0);
    for (int i = 0; i < FORECASTS; i++) {
        Hand reply = hand_best_reply(forecast_at(champion, i)->of, symbols);
        champion->scores[i] =
            champion->scores[i] * SCORE_DECAY + hand_payoff(reply, actual, symbols);
    }
    for (Side side = OWN; side < SIDES; side++) {
        for (int i = 0; i < BOARDS; i++) {
            leaderboard_learn(&champion->boards[side][i], champion->features.items,
                              features_on(champion, i), history_hand(history, side, 0),
                              board_rules[i].decay, symbols);
        }
    }
    mixtures_learn(&champion->mixtures, &champion->features, actual, symbols);
    regression_learn(&champion->regression, &champion->features, actual, symbols);
}

static void judge_reply(Champion *champion, const HandHistory *history) {
    double payoff = hand_payoff(champion->reply, history_hand(history, THEIR, 0), history->symbols);
    double gain = (champion->threw_reply ? payoff : payoff * UNTRIED_WEIGHT) + FORGIVEN_EACH_ROUND;
    champion->drawdown = CLAMP(champion->drawdown - gain, 0, MAX_DRAWDOWN + DRAWDOWN_OVERSHOOT);
    champion->net_loss -= champion->threw_reply ? gain : FORGIVEN_EACH_ROUND;
}

static void forecast(Champion *champion, const HandHistory *history) {
    int symbols = history->symbols;
    Features *features = &champion->features;
    features_extract(features, &champion->extractor, history);
    champion->extracted = features->count;
    for (Side side = OWN; side < SIDES; side++) {
        for (int i = 0; i < BOARDS; i++) {
            const Leaderboard *board = &champion->boards[side][i];
            int count = features_on(champion, i);
            features_add(features, leaderboard_predict(board, features->items, count, symbols), 0);
        }
    }
    mixtures_predict(&champion->mixtures, features, symbols);
    regression_predict(&champion->regression, features, symbols);
}

static HandShares mix_forecasts(const Champion *champion) {
    double best = champion->scores[0];
    for (int i = 1; i < FORECASTS; i++) {
        best = MAX(best, champion->scores[i]);
    }
    double weights[FORECASTS];
    double total = 0;
    for (int i = 0; i < FORECASTS; i++) {
        double behind = (best - champion->scores[i]) / SCORE_GAP;
        weights[i] = (i == MIXTURES ? REGRESSION_WEIGHT : 1) / (1 + behind * behind * behind);
        total += weights[i];
    }
    HandShares mix = {0};
    for (int i = 0; i < FORECASTS; i++) {
        for (Hand hand = 0; hand < MAX_SYMBOLS; hand++) {
            mix.of[hand] += weights[i] / total * forecast_at(champion, i)->of[hand];
        }
    }
    return mix;
}

Hand champion_choose(Bot *bot) {
    Champion *champion = bot->memory;
    const HandHistory *history = &bot->history;
    if (history->rounds > 0) {
        learn(champion, history);
        judge_reply(champion, history);
    }
    forecast(champion, history);
    HandShares shares = mix_forecasts(champion);
    /* Noise decides between replies that are nearly as good, which makes it harder to predict. */
    for (Hand hand = 0; hand < history->symbols; hand++) {
        shares.of[hand] += NOISE * (double)random_below(&bot->random, 1024) / 1024;
    }
    champion->reply = hand_best_reply(shares.of, history->symbols);
    champion->threw_reply = champion->drawdown < MAX_DRAWDOWN && champion->net_loss < MAX_NET_LOSS;
    return champion->threw_reply ? champion->reply : bot_random_hand(bot);
}
