/* Symbols as numbers, for bots to calculate with. */
#ifndef RPSLS_HAND_H
#define RPSLS_HAND_H

#include "rpsls/rules.h"

/* A Hand is an index into RPSLS_SYMBOLS, and
 * `symbols` says how many are in play: 5, or the first 3 for the classic game. In both circles a
 * hand beats those an odd number of steps after it, so only their distance matters. */
typedef int Hand;

enum { CLASSIC_SYMBOL_COUNT = 3, MAX_SYMBOLS = RPSLS_SYMBOL_COUNT, NO_HAND = -1 };

/* NO_HAND if the letter is not in play. */
static inline Hand hand_from_letter(int letter, int symbols) {
    for (Hand hand = 0; hand < symbols; hand++) {
        if (RPSLS_SYMBOLS[hand] == letter) {
            return hand;
        }
    }
    return NO_HAND;
}

static inline char hand_letter(Hand hand) {
    return RPSLS_SYMBOLS[hand];
}

/* `steps` is from 0 to `symbols`. */
static inline Hand hand_rotate(Hand hand, int steps, int symbols) {
    return hand + steps < symbols ? hand + steps : hand + steps - symbols;
}

static inline int hand_steps(Hand from, Hand to, int symbols) {
    return to >= from ? to - from : to - from + symbols;
}

/* 1 if `own` wins, -1 if it loses, 0 for a draw. */
static inline int hand_payoff(Hand own, Hand other, int symbols) {
    int steps = hand_steps(own, other, symbols);
    return 2 * (steps & 1) - (steps != 0);
}

/* What `own` wins on average against hands thrown with these weights. */
static inline double hand_value(Hand own, const double *weights, int symbols) {
    double value = 0;
    for (Hand other = 0; other < symbols; other++) {
        value += weights[other] * hand_payoff(own, other, symbols);
    }
    return value;
}

/* The hand of the highest value; the first of them in a tie. */
static inline Hand hand_best_reply(const double *weights, int symbols) {
    Hand best = 0;
    double best_value = hand_value(0, weights, symbols);
    for (Hand own = 1; own < symbols; own++) {
        double value = hand_value(own, weights, symbols);
        if (value > best_value) {
            best = own;
            best_value = value;
        }
    }
    return best;
}

#endif
