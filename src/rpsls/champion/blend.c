#include "rpsls/champion/blend.h"

static const double LEARNING_RATE = 0.001;
static const double ODDS_BOOST = 60; /* shares vary much less than a clue's 0 or 1 */
static const double KEEP = 0.998;

/* Close to e^x for x <= 0, from arithmetic that every machine rounds alike. */
static double falloff(double x) {
    double result = 1 / (1 - x / 16);
    for (int i = 0; i < 4; i++) {
        result *= result;
    }
    return result;
}

void blend_forecast(Blend *blend, const Clues *clues, int symbols) {
    double sums[MAX_SYMBOLS] = {0};
    for (int i = 0; i < clues->count; i++) {
        Clue clue = clues->items[i];
        for (int steps = 0; steps < symbols; steps++) {
            sums[hand_turn(clue.hand, steps, symbols)] += blend->weights[i][clue.situation][steps];
        }
    }
    for (int i = 0; i < clues->odds_count; i++) {
        for (Hand hand = 0; hand < symbols; hand++) {
            for (int steps = 0; steps < symbols; steps++) {
                sums[hand_turn(hand, steps, symbols)] +=
                    blend->odds_weights[i][steps] * clues->odds[i].of[hand];
            }
        }
    }
    double highest = sums[0];
    for (Hand hand = 1; hand < symbols; hand++) {
        highest = MAX(highest, sums[hand]);
    }
    double total = 0;
    for (Hand hand = 0; hand < symbols; hand++) {
        blend->forecast.of[hand] = falloff(sums[hand] - highest);
        total += blend->forecast.of[hand];
    }
    for (Hand hand = 0; hand < symbols; hand++) {
        blend->forecast.of[hand] /= total;
    }
}

void blend_learn(Blend *blend, const Clues *clues, Hand came, int symbols) {
    double nudges[MAX_SYMBOLS] = {0};
    for (Hand hand = 0; hand < symbols; hand++) {
        nudges[hand] = LEARNING_RATE * ((hand == came) - blend->forecast.of[hand]);
    }
    for (int i = 0; i < clues->count; i++) {
        Clue clue = clues->items[i];
        double *weights = blend->weights[i][clue.situation];
        for (int steps = 0; steps < symbols; steps++) {
            weights[steps] = weights[steps] * KEEP + nudges[hand_turn(clue.hand, steps, symbols)];
        }
    }
    for (int i = 0; i < clues->odds_count; i++) {
        for (int steps = 0; steps < symbols; steps++) {
            double nudge = 0;
            for (Hand hand = 0; hand < symbols; hand++) {
                nudge += nudges[hand_turn(hand, steps, symbols)] * clues->odds[i].of[hand];
            }
            blend->odds_weights[i][steps] =
                blend->odds_weights[i][steps] * KEEP + ODDS_BOOST * nudge;
        }
    }
}
