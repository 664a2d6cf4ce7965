#include "rpsls/champion/council.h"

/* How much of its counts an expert keeps each round, and the count that it starts from. */
static const struct { double keep, prior; } spans[SPANS] = {{0.998, 1}, {0.975, 1}, {0.8, 0.5}};

/* The share of all trust that a panel deals out anew each round. */
static const double restlessness[PANELS] = {0.0005, 0.03, 0.3};

/* It is dealt out by repute, because an opponent that changes its ways often returns to old ones.
 * Repute moves toward the trust of one panel, and a little toward an even spread. */
enum { REPUTE_PANEL = 1 };
static const double REPUTE_FROM_TRUST = 0.1;
static const double REPUTE_FOR_ALL = 0.001;

static void ask_experts(Council *council, const Clues *clues, int symbols) {
    Odds *opinion = council->opinions;
    for (int i = 0; i < clues->count; i++) {
        Clue clue = clues->items[i];
        for (int span = 0; span < SPANS; span++, opinion++) {
            const double *seen = council->steps_seen[i][clue.situation][span];
            double total = spans[span].prior * symbols;
            for (int steps = 0; steps < symbols; steps++) {
                total += seen[steps];
            }
            double scale = 1 / total;
            for (int steps = 0; steps < symbols; steps++) {
                opinion->of[hand_turn(clue.hand, steps, symbols)] =
                    (seen[steps] + spans[span].prior) * scale;
            }
        }
    }
    for (int i = 0; i < clues->odds_count; i++) {
        *opinion++ = clues->odds[i];
    }
    council->experts = (int)(opinion - council->opinions);
}

static void update_repute(Council *council, bool first) {
    double even = 1.0 / council->experts;
    for (int i = 0; i < council->experts; i++) {
        double old = first ? even : council->repute[i];
        double trust = first ? even : council->trust[i][REPUTE_PANEL];
        council->repute[i] =
            old + REPUTE_FROM_TRUST * (trust - old) + REPUTE_FOR_ALL * (even - old);
    }
}

void council_forecast(Council *council, const Clues *clues, int symbols) {
    bool first = council->experts == 0;
    ask_experts(council, clues, symbols);
    update_repute(council, first);
    for (int panel = 0; panel < PANELS; panel++) {
        double shared = first ? 1 : restlessness[panel];
        Odds forecast = {0};
        for (int i = 0; i < council->experts; i++) {
            double trust = council->trust[i][panel] * (1 - shared) + shared * council->repute[i];
            council->trust[i][panel] = trust;
            for (Hand hand = 0; hand < MAX_SYMBOLS; hand++) {
                forecast.of[hand] += trust * council->opinions[i].of[hand];
            }
        }
        council->forecasts[panel] = forecast;
    }
}

void council_learn(Council *council, const Clues *clues, Hand came, int symbols) {
    for (int panel = 0; panel < PANELS; panel++) {
        double scale = 1 / council->forecasts[panel].of[came];
        for (int i = 0; i < council->experts; i++) {
            council->trust[i][panel] *= council->opinions[i].of[came] * scale;
        }
    }
    for (int i = 0; i < clues->count; i++) {
        Clue clue = clues->items[i];
        for (int span = 0; span < SPANS; span++) {
            double *seen = council->steps_seen[i][clue.situation][span];
            /* The crumb keeps unused counts from fading into subnormal numbers, which are slow. */
            for (int steps = 0; steps < symbols; steps++) {
                seen[steps] = seen[steps] * spans[span].keep + 1e-9;
            }
            seen[hand_steps(clue.hand, came, symbols)]++;
        }
    }
}
