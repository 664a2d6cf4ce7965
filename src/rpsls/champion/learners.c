/* Three online learners. Each is shown the `actual` hand with the features it predicted from. */
#include "rpsls/champion/champion.h"

void leaderboard_learn(Leaderboard *board, const Feature *features, int count, Hand actual,
                       double decay, int symbols) {
    double payoffs[2 * MAX_SYMBOLS] = {0};
    for (int turned = 0; turned < 2 * symbols; turned++) {
        payoffs[turned] = hand_payoff(turned % symbols, actual, symbols);
    }
    for (int i = 0; i < count; i++) {
        for (int steps = 0; steps < symbols; steps++) {
            board->scores[i][steps] =
                board->scores[i][steps] * decay + payoffs[features[i].hand + steps];
        }
    }
}

Hand leaderboard_predict(const Leaderboard *board, const Feature *features, int count,
                         int symbols) {
    Hand hand = features[0].hand;
    double best = 0;
    for (int i = 0; i < count; i++) {
        for (int steps = 0; steps < symbols; steps++) {
            if (board->scores[i][steps] > best) {
                best = board->scores[i][steps];
                hand = hand_rotate(features[i].hand, steps, symbols);
            }
        }
    }
    return hand;
}

/* How much of its counts an expert keeps each round, and the count that it starts from. */
static const struct {
    double decay, prior;
} horizons[HORIZONS] = {{0.998, 1}, {0.975, 1}, {0.8, 0.5}};

/* The share of its weight that each mixture shares out anew each round. */
static const double share_rates[MIXTURES] = {0.0005, 0.03, 0.3};

/* It goes to the experts by their mean weight so far, because an opponent that changes often
 * returns to an old strategy. That mean moves toward the weights of one mixture, and a little
 * toward uniform. */
enum { MEAN_MIXTURE = 1 };
static const double MEAN_RATE = 0.1;
static const double UNIFORM_RATE = 0.001;

static void ask_experts(Mixtures *mixtures, const Features *features, int symbols) {
    HandShares *prediction = mixtures->predictions;
    for (int i = 0; i < features->count; i++) {
        Feature feature = features->items[i];
        for (int horizon = 0; horizon < HORIZONS; horizon++, prediction++) {
            const double *seen = mixtures->steps_seen[i][feature.situation][horizon];
            double total = horizons[horizon].prior * symbols;
            for (int steps = 0; steps < symbols; steps++) {
                total += seen[steps];
            }
            double scale = 1 / total;
            for (int steps = 0; steps < symbols; steps++) {
                prediction->of[hand_rotate(feature.hand, steps, symbols)] =
                    (seen[steps] + horizons[horizon].prior) * scale;
            }
        }
    }
    for (int i = 0; i < features->share_count; i++) {
        *prediction++ = features->shares[i];
    }
    mixtures->experts = (int)(prediction - mixtures->predictions);
}

static void update_mean_weights(Mixtures *mixtures, bool first) {
    double even = 1.0 / mixtures->experts;
    for (int i = 0; i < mixtures->experts; i++) {
        double old = first ? even : mixtures->mean_weight[i];
        double weight = first ? even : mixtures->weight[i][MEAN_MIXTURE];
        mixtures->mean_weight[i] = old + MEAN_RATE * (weight - old) + UNIFORM_RATE * (even - old);
    }
}

void mixtures_predict(Mixtures *mixtures, const Features *features, int symbols) {
    bool first = mixtures->experts == 0;
    ask_experts(mixtures, features, symbols);
    update_mean_weights(mixtures, first);
    for (int mixture = 0; mixture < MIXTURES; mixture++) {
        double shared = first ? 1 : share_rates[mixture];
        HandShares forecast = {0};
        for (int i = 0; i < mixtures->experts; i++) {
            double weight =
                mixtures->weight[i][mixture] * (1 - shared) + shared * mixtures->mean_weight[i];
            mixtures->weight[i][mixture] = weight;
            for (Hand hand = 0; hand < MAX_SYMBOLS; hand++) {
                forecast.of[hand] += weight * mixtures->predictions[i].of[hand];
            }
        }
        mixtures->forecasts[mixture] = forecast;
    }
}

void mixtures_learn(Mixtures *mixtures, const Features *features, Hand actual, int symbols) {
    for (int mixture = 0; mixture < MIXTURES; mixture++) {
        double scale = 1 / mixtures->forecasts[mixture].of[actual];
        for (int i = 0; i < mixtures->experts; i++) {
            mixtures->weight[i][mixture] *= mixtures->predictions[i].of[actual] * scale;
        }
    }
    for (int i = 0; i < features->count; i++) {
        Feature feature = features->items[i];
        for (int horizon = 0; horizon < HORIZONS; horizon++) {
            double *seen = mixtures->steps_seen[i][feature.situation][horizon];
            /* 1e-9 keeps unused counts from becoming subnormal numbers, which are slow. */
            for (int steps = 0; steps < symbols; steps++) {
                seen[steps] = seen[steps] * horizons[horizon].decay + 1e-9;
            }
            seen[hand_steps(feature.hand, actual, symbols)]++;
        }
    }
}

static const double LEARNING_RATE = 0.001;
static const double SHARE_BOOST = 60; /* shares vary much less than a feature's 0 or 1 */
static const double WEIGHT_DECAY = 0.998;

/* Close to e^x for x <= 0, from arithmetic that every machine rounds alike. */
static double approximate_exp(double x) {
    double result = 1 / (1 - x / 16);
    for (int i = 0; i < 4; i++) {
        result *= result;
    }
    return result;
}

void regression_predict(Regression *regression, const Features *features, int symbols) {
    double sums[MAX_SYMBOLS] = {0};
    for (int i = 0; i < features->count; i++) {
        Feature feature = features->items[i];
        for (int steps = 0; steps < symbols; steps++) {
            sums[hand_rotate(feature.hand, steps, symbols)] +=
                regression->weights[i][feature.situation][steps];
        }
    }
    for (int i = 0; i < features->share_count; i++) {
        for (Hand hand = 0; hand < symbols; hand++) {
            for (int steps = 0; steps < symbols; steps++) {
                sums[hand_rotate(hand, steps, symbols)] +=
                    regression->share_weights[i][steps] * features->shares[i].of[hand];
            }
        }
    }
    double highest = sums[0];
    for (Hand hand = 1; hand < symbols; hand++) {
        highest = MAX(highest, sums[hand]);
    }
    double total = 0;
    for (Hand hand = 0; hand < symbols; hand++) {
        regression->forecast.of[hand] = approximate_exp(sums[hand] - highest);
        total += regression->forecast.of[hand];
    }
    for (Hand hand = 0; hand < symbols; hand++) {
        regression->forecast.of[hand] /= total;
    }
}

void regression_learn(Regression *regression, const Features *features, Hand actual, int symbols) {
    double gradient[MAX_SYMBOLS] = {0};
    for (Hand hand = 0; hand < symbols; hand++) {
        gradient[hand] = LEARNING_RATE * ((hand == actual) - regression->forecast.of[hand]);
    }
    for (int i = 0; i < features->count; i++) {
        Feature feature = features->items[i];
        double *weights = regression->weights[i][feature.situation];
        for (int steps = 0; steps < symbols; steps++) {
            weights[steps] =
                weights[steps] * WEIGHT_DECAY + gradient[hand_rotate(feature.hand, steps, symbols)];
        }
    }
    for (int i = 0; i < features->share_count; i++) {
        for (int steps = 0; steps < symbols; steps++) {
            double change = 0;
            for (Hand hand = 0; hand < symbols; hand++) {
                change +=
                    gradient[hand_rotate(hand, steps, symbols)] * features->shares[i].of[hand];
            }
            regression->share_weights[i][steps] =
                regression->share_weights[i][steps] * WEIGHT_DECAY + SHARE_BOOST * change;
        }
    }
}
