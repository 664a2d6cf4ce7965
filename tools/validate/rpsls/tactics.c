#include "tactics.h"

bool tactic_chance(Bot *bot, int percent) {
    return (int)random_below(&bot->random, 100) < percent;
}

Hand tactic_top(Bot *bot, const double *scores) {
    Hand top = 0;
    uint64_t ties = 1;
    for (Hand hand = 1; hand < bot->history.symbols; hand++) {
        if (scores[hand] > scores[top]) {
            top = hand;
            ties = 1;
        } else if (scores[hand] == scores[top] && random_below(&bot->random, ++ties) == 0) {
            top = hand;
        }
    }
    return top;
}

static bool alike(const HandHistory *history, Watch watch, int age, int other_age) {
    return (!(watch & WATCH_OWN) ||
            history_hand(history, OWN, age) == history_hand(history, OWN, other_age)) &&
           (!(watch & WATCH_THEIR) ||
            history_hand(history, THEIR, age) == history_hand(history, THEIR, other_age));
}

static int match_before(const HandHistory *history, Watch watch, int age, int longest) {
    int most = MIN(longest, history_length(history) - age - 1);
    int length = 0;
    while (length < most && alike(history, watch, length, age + 1 + length)) {
        length++;
    }
    return length;
}

void tactic_count(const Bot *bot, Side side, Watch watch, int order, double keep, double *counts) {
    double weight = 1;
    for (int age = 0; age < history_length(&bot->history) && weight > 1e-4; age++) {
        if (match_before(&bot->history, watch, age, order) == order) {
            counts[history_hand(&bot->history, side, age)] += weight;
        }
        weight *= keep;
    }
}

Hand tactic_recall(Bot *bot, Side side, Watch watch, int longest) {
    Hand hand = bot_random_hand(bot);
    int best = 0;
    for (int age = 0; age < history_length(&bot->history) && best < longest; age++) {
        int length = match_before(&bot->history, watch, age, longest);
        if (length > best) {
            best = length;
            hand = history_hand(&bot->history, side, age);
        }
    }
    return hand;
}

int tactic_lead(const Bot *bot, int rounds) {
    int lead = 0;
    for (int age = 0; age < MIN(rounds, history_length(&bot->history)); age++) {
        lead += history_payoff(&bot->history, age);
    }
    return lead;
}

Hand tactic_choose(Bot *bot, Chooser *chooser, const Hand *tips, int tip_count, const double *keeps,
                   int keep_count) {
    int symbols = bot->history.symbols;
    Hand came = history_hand(&bot->history, THEIR, 0);
    int leader = 0;
    for (int k = 0; k < keep_count; k++) {
        chooser->pick_scores[k] += hand_payoff(chooser->picks[k], came, symbols);
        leader = chooser->pick_scores[k] > chooser->pick_scores[leader] ? k : leader;
        chooser->picks[k] = bot_random_hand(bot);
        double best = 0;
        for (int i = 0; i < tip_count; i++) {
            for (int steps = 0; steps < symbols; steps++) {
                double *score = &chooser->scores[k][i][steps];
                Hand thrown = hand_rotate(chooser->tips[i], steps, symbols);
                *score = *score * keeps[k] + hand_payoff(thrown, came, symbols);
                if (*score > best) {
                    best = *score;
                    chooser->picks[k] = hand_rotate(tips[i], steps, symbols);
                }
            }
        }
    }
    for (int i = 0; i < tip_count; i++) {
        chooser->tips[i] = tips[i];
    }
    return chooser->picks[leader];
}
