#include "rpsls/champion/race.h"

void race_score(Race *race, const Clue *clues, int count, Hand came, double keep, int symbols) {
    double payoffs[2 * MAX_SYMBOLS] = {0};
    for (int turned = 0; turned < 2 * symbols; turned++) {
        payoffs[turned] = hand_payoff(turned % symbols, came, symbols);
    }
    for (int i = 0; i < count; i++) {
        for (int steps = 0; steps < symbols; steps++) {
            race->scores[i][steps] = race->scores[i][steps] * keep + payoffs[clues[i].hand + steps];
        }
    }
}

Hand race_leader(const Race *race, const Clue *clues, int count, int symbols) {
    Hand hand = clues[0].hand;
    double best = 0;
    for (int i = 0; i < count; i++) {
        for (int steps = 0; steps < symbols; steps++) {
            if (race->scores[i][steps] > best) {
                best = race->scores[i][steps];
                hand = hand_turn(clues[i].hand, steps, symbols);
            }
        }
    }
    return hand;
}
