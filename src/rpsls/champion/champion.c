#include "rpsls/champion/champion.h"

/* The plain races, run from the opponent's seat, behave much as other meta-predictors do. */
static const struct {
    double keep;
    bool plain;
} race_rules[RACES] = {{1, false}, {0.97, false}, {0.85, false},
                       {1, true},  {0.98, true},  {0.9, true}};

static const double MERIT_KEEP = 0.99;
static const double MERIT_GAP = 5; /* a forecast so far behind the best has half the weight */
static const double BLEND_WEIGHT = 0.5;
static const double NOISE = 0.06;

/* When to stop following the advice, in rounds lost. */
static const double DEEPEST_SLUMP = 20;
static const double SLUMP_OVERSHOOT = 3;
static const double DEEPEST_DEBT = 30;
static const double FORGIVEN_EACH_ROUND = 0.02;
static const double UNTRIED_WEIGHT = 0.25; /* advice that is not followed may look good as bait */

static const Odds *forecast_at(const Champion *champion, int place) {
    return place < PANELS ? &champion->council.forecasts[place] : &champion->blend.forecast;
}

static int runners(const Champion *champion, int race) {
    return race_rules[race].plain ? champion->clues.plain_count : champion->gathered;
}

static void learn(Champion *champion, const HandHistory *history) {
    int symbols = history->symbols;
    Hand came = history_hand(history, THEIR, 0);
    for (int i = 0; i < FORECASTS; i++) {
        Hand reply = hand_best_reply(forecast_at(champion, i)->of, symbols);
        champion->merits[i] = champion->merits[i] * MERIT_KEEP + hand_payoff(reply, came, symbols);
    }
    for (Side side = OWN; side < SIDES; side++) {
        for (int i = 0; i < RACES; i++) {
            race_score(&champion->races[side][i], champion->clues.items, runners(champion, i),
                       history_hand(history, side, 0), race_rules[i].keep, symbols);
        }
    }
    council_learn(&champion->council, &champion->clues, came, symbols);
    blend_learn(&champion->blend, &champion->clues, came, symbols);
}

static void judge_advice(Champion *champion, const HandHistory *history) {
    double payoff =
        hand_payoff(champion->advice, history_hand(history, THEIR, 0), history->symbols);
    double gain =
        (champion->followed_advice ? payoff : payoff * UNTRIED_WEIGHT) + FORGIVEN_EACH_ROUND;
    champion->slump = CLAMP(champion->slump - gain, 0, DEEPEST_SLUMP + SLUMP_OVERSHOOT);
    champion->debt -= champion->followed_advice ? gain : FORGIVEN_EACH_ROUND;
}

static void forecast(Champion *champion, const HandHistory *history) {
    int symbols = history->symbols;
    Clues *clues = &champion->clues;
    clues_gather(clues, &champion->matcher, history);
    champion->gathered = clues->count;
    for (Side side = OWN; side < SIDES; side++) {
        for (int i = 0; i < RACES; i++) {
            const Race *race = &champion->races[side][i];
            clues_add(clues, race_leader(race, clues->items, runners(champion, i), symbols), 0);
        }
    }
    council_forecast(&champion->council, clues, symbols);
    blend_forecast(&champion->blend, clues, symbols);
}

static Odds mix_forecasts(const Champion *champion) {
    double best = champion->merits[0];
    for (int i = 1; i < FORECASTS; i++) {
        best = MAX(best, champion->merits[i]);
    }
    double weights[FORECASTS];
    double total = 0;
    for (int i = 0; i < FORECASTS; i++) {
        double behind = (best - champion->merits[i]) / MERIT_GAP;
        weights[i] = (i == PANELS ? BLEND_WEIGHT : 1) / (1 + behind * behind * behind);
        total += weights[i];
    }
    Odds mix = {0};
    for (int i = 0; i < FORECASTS; i++) {
        for (Hand hand = 0; hand < MAX_SYMBOLS; hand++) {
            mix.of[hand] += weights[i] / total * forecast_at(champion, i)->of[hand];
        }
    }
    return mix;
}

Hand champion_choose(Mind *mind) {
    Champion *champion = mind->memory;
    const HandHistory *history = &mind->history;
    if (history->rounds > 0) {
        learn(champion, history);
        judge_advice(champion, history);
    }
    forecast(champion, history);
    Odds odds = mix_forecasts(champion);
    /* Noise decides between replies that are nearly as good, which makes it harder to read. */
    for (Hand hand = 0; hand < history->symbols; hand++) {
        odds.of[hand] += NOISE * (double)random_below(&mind->random, 1024) / 1024;
    }
    champion->advice = hand_best_reply(odds.of, history->symbols);
    champion->followed_advice = champion->slump < DEEPEST_SLUMP && champion->debt < DEEPEST_DEBT;
    return champion->followed_advice ? champion->advice : mind_any_hand(mind);
}
