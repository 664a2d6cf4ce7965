#include "sparring.h"

#include "rpsls/champion/champion.h"
#include "tactics.h"

static Hand last(const Mind *mind, Side side) {
    return history_hand(&mind->history, side, 0);
}

static Hand turned(const Mind *mind, int64_t steps) {
    return (Hand)(steps % mind->history.symbols);
}

static Hand beating(const Mind *mind, Hand hand) {
    return hand_beating(hand, mind->history.symbols);
}

static Hand noisy(Mind *mind, int percent, Hand hand) {
    return tactic_chance(mind, percent) ? mind_any_hand(mind) : hand;
}

static Hand favorite(Mind *mind, Side side, Watch watch, int order, double keep) {
    double counts[MAX_SYMBOLS] = {0};
    tactic_count(mind, side, watch, order, keep, counts);
    return tactic_top(mind, counts);
}

static Hand rarest(Mind *mind, Side side, int order) {
    double counts[MAX_SYMBOLS] = {0};
    tactic_count(mind, side, side == OWN ? WATCH_OWN : WATCH_THEIR, order, 1, counts);
    for (Hand hand = 0; hand < MAX_SYMBOLS; hand++) {
        counts[hand] = -counts[hand];
    }
    return tactic_top(mind, counts);
}

/* Fixed rules, with noise and shifts. */

static Hand biased(Mind *mind) {
    return noisy(mind, 70, 1);
}

static Hand flat(Mind *mind) {
    return noisy(mind, 20, rarest(mind, OWN, 0));
}

static Hand offbeat(Mind *mind) {
    return mind->history.rounds % 2 ? turned(mind, last(mind, OWN) + mind->history.rounds)
                                    : mind_any_hand(mind);
}

static Hand drifting_copy(Mind *mind) {
    return noisy(mind, 50, turned(mind, last(mind, THEIR) + mind->history.rounds / 90));
}

static Hand shifting_sum(Mind *mind) {
    int *state = mind->memory; /* the shift, and the rounds since it changed */
    if (tactic_lead(mind, ++state[1]) < -4) {
        state[0]++;
        state[1] = 0;
    }
    return noisy(mind, 25, turned(mind, last(mind, OWN) + last(mind, THEIR) + state[0]));
}

static Hand novelty(Mind *mind) {
    return rarest(mind, OWN, 3);
}

static Hand noisy_loop(Mind *mind) {
    uint64_t bits = random_key(~mind->random.key, (uint64_t)mind->history.rounds % 17);
    return noisy(mind, 30, (Hand)random_pick(bits, (uint32_t)mind->history.symbols));
}

static Hand late_echo(Mind *mind) {
    return noisy(mind, 40, history_hand(&mind->history, THEIR, 3));
}

static Hand reciter(Mind *mind) {
    static const char text[] = "the cars wait at the light and the people wait for the bus, and "
                               "when the light turns green the whole town moves on by one cell. ";
    return turned(mind, text[(size_t)mind->history.rounds % (sizeof text - 1)]);
}

static Hand moody(Mind *mind) {
    int64_t mood = mind->history.rounds / 60;
    Hand hands[] = {0, last(mind, OWN), last(mind, THEIR)};
    return noisy(mind, 30, turned(mind, hands[mood % 3] + mood / 2));
}

/* Predictors. */

static Hand recent_counts(Mind *mind) {
    return beating(mind, favorite(mind, THEIR, WATCH_THEIR, 0, 0.93));
}

static Hand due_hand(Mind *mind) {
    return beating(mind, rarest(mind, THEIR, 0));
}

static Hand markov_2(Mind *mind) {
    return beating(mind, favorite(mind, THEIR, WATCH_THEIR, 2, 1));
}

static Hand fading_joint(Mind *mind) {
    return noisy(mind, 20, beating(mind, favorite(mind, THEIR, WATCH_BOTH, 1, 0.95)));
}

static Hand sampler(Mind *mind) {
    double counts[MAX_SYMBOLS] = {0};
    tactic_count(mind, THEIR, WATCH_THEIR, 1, 0.9, counts);
    for (Hand hand = 0; hand < mind->history.symbols; hand++) {
        counts[hand] *= (double)random_below(&mind->random, 100);
    }
    return beating(mind, tactic_top(mind, counts));
}

static Hand vote(Mind *mind, int deepest, double keep, bool as_shares) {
    double votes[MAX_SYMBOLS] = {0};
    for (int order = 1; order <= deepest; order++) {
        for (Watch watch = WATCH_OWN; watch <= WATCH_BOTH; watch++) {
            double counts[MAX_SYMBOLS] = {0};
            tactic_count(mind, THEIR, watch, order, keep, counts);
            double total = 1;
            for (Hand hand = 0; hand < MAX_SYMBOLS; hand++) {
                total += counts[hand];
            }
            for (Hand hand = 0; hand < MAX_SYMBOLS; hand++) {
                votes[hand] += as_shares ? counts[hand] / total : counts[hand] * order * order;
            }
        }
    }
    return hand_best_reply(votes, mind->history.symbols);
}

static Hand committee(Mind *mind) {
    return vote(mind, 3, 1, true);
}

static Hand fading_committee(Mind *mind) {
    return vote(mind, 4, 0.97, false);
}

static Hand matcher(Mind *mind) {
    return beating(mind, tactic_recall(mind, THEIR, WATCH_BOTH, 10));
}

static Hand quitter(Mind *mind) {
    return tactic_lead(mind, HISTORY_ROUNDS) < -40 ? mind_any_hand(mind) : markov_2(mind);
}

static Hand wary(Mind *mind) {
    return tactic_lead(mind, 30) < -3 ? mind_any_hand(mind) : vote(mind, 2, 0.99, true);
}

/* Falls back on shorter contexts, and breaks ties in a fixed order. */
static Hand backoff(Mind *mind) {
    double counts[MAX_SYMBOLS] = {0};
    double total = 0;
    for (int order = 2; order >= 0 && total < 3; order--) {
        tactic_count(mind, THEIR, WATCH_BOTH, order, 1, counts);
        total = counts[0] + counts[1] + counts[2] + counts[3] + counts[4];
    }
    return hand_best_reply(counts, mind->history.symbols);
}

static Hand window(Mind *mind) {
    double counts[MAX_SYMBOLS] = {0};
    for (int age = 0; age < 16; age++) {
        counts[history_hand(&mind->history, THEIR, age)]++;
    }
    return noisy(mind, 10, beating(mind, tactic_top(mind, counts)));
}

/* Those that model how they look to the other, or lay bait. */

static Hand self_counter(Mind *mind) {
    return beating(mind, beating(mind, favorite(mind, OWN, WATCH_OWN, 1, 0.99)));
}

static Hand self_matcher(Mind *mind) {
    return noisy(mind, 15, beating(mind, beating(mind, tactic_recall(mind, OWN, WATCH_OWN, 8))));
}

static Hand baiter(Mind *mind) {
    int64_t bait = mind->history.rounds / 13;
    return mind->history.rounds % 13 < 8 ? turned(mind, bait)
                                         : beating(mind, beating(mind, turned(mind, bait)));
}

static Hand trapper(Mind *mind) {
    return tactic_lead(mind, 2) == -2 ? beating(mind, last(mind, THEIR))
                                      : noisy(mind, 20, last(mind, OWN));
}

/* Meta-predictors. */

static Hand meta(Mind *mind, bool with_counts, const double *keeps, int keep_count) {
    Hand tips[MAX_TIPS];
    int count = 0;
    for (Side side = OWN; side < SIDES; side++) {
        tips[count++] = favorite(mind, side, WATCH_BOTH, 0, 1);
        tips[count++] = favorite(mind, side, WATCH_BOTH, 0, 0.8);
        for (Watch watch = WATCH_OWN; watch <= WATCH_BOTH; watch++) {
            tips[count++] = tactic_recall(mind, side, watch, 20);
            if (with_counts) {
                tips[count++] = favorite(mind, side, watch, 1, 0.99);
                tips[count++] = favorite(mind, side, watch, 2, 1);
            }
        }
    }
    return tactic_choose(mind, mind->memory, tips, count, keeps, keep_count);
}

static Hand meta_patient(Mind *mind) {
    return meta(mind, false, (const double[]){1}, 1);
}

static Hand meta_layered(Mind *mind) {
    return meta(mind, false, (const double[]){1, 0.99, 0.9, 0.5}, 4);
}

static Hand meta_quick(Mind *mind) {
    return meta(mind, true, (const double[]){0.9}, 1);
}

static Hand meta_wide(Mind *mind) {
    return meta(mind, true, (const double[]){0.995, 0.95, 0.7}, 3);
}

static Hand meta_reflex(Mind *mind) {
    Hand tips[] = {0, last(mind, OWN), last(mind, THEIR)};
    return tactic_choose(mind, mind->memory, tips, 3, (const double[]){0.94}, 1);
}

const BotKind tuning_opponents[] = {
    {"biased", "Leans to one hand.", biased, 0},
    {"flat", "Evens out its own counts.", flat, 0},
    {"offbeat", "Follows a rule in every other round.", offbeat, 0},
    {"drifting-copy", "Copies, with a shift that drifts.", drifting_copy, 0},
    {"shifting-sum", "Adds the last hands; shifts when it loses.", shifting_sum, 2 * sizeof(int)},
    {"novelty", "Avoids repeating itself.", novelty, 0},
    {"noisy-loop", "Repeats 17 hands, with noise.", noisy_loop, 0},
    {"recent-counts", "Beats the recent favorite.", recent_counts, 0},
    {"markov-2", "Counts what follows two hands.", markov_2, 0},
    {"sampler", "Draws from its forecast.", sampler, 0},
    {"committee", "Averages nine context models.", committee, 0},
    {"matcher", "Matches the joint history.", matcher, 0},
    {"wary", "Predicts, but hides while it loses.", wary, 0},
    {"backoff", "Takes the longest context that it knows.", backoff, 0},
    {"window", "Counts the last 16 hands.", window, 0},
    {"self-counter", "Outwits whoever counts its hands.", self_counter, 0},
    {"baiter", "Shows a habit, then punishes the reply.", baiter, 0},
    {"meta-patient", "Second-guesses, and never forgets.", meta_patient, sizeof(Chooser)},
    {"meta-layered", "Second-guesses over four memories.", meta_layered, sizeof(Chooser)},
    {"meta-quick", "Second-guesses, and soon forgets.", meta_quick, sizeof(Chooser)},
    {0},
};

const BotKind held_out_opponents[] = {
    {"late-echo", "Copies with a delay and noise.", late_echo, 0},
    {"reciter", "Spells out a sentence.", reciter, 0},
    {"moody", "Changes its rule every 60 rounds.", moody, 0},
    {"due-hand", "Expects the rarest hand.", due_hand, 0},
    {"fading-joint", "Counts what follows a round, with noise.", fading_joint, 0},
    {"fading-committee", "Adds twelve fading context models.", fading_committee, 0},
    {"quitter", "Predicts until it is 40 behind.", quitter, 0},
    {"self-matcher", "Outwits whoever matches its history.", self_matcher, 0},
    {"trapper", "Holds a hand, and strikes after two losses.", trapper, 0},
    {"meta-wide", "Second-guesses 22 predictors.", meta_wide, sizeof(Chooser)},
    {"meta-reflex", "Second-guesses the last round.", meta_reflex, sizeof(Chooser)},
    {"twin", "The champion itself.", champion_choose, sizeof(Champion)},
    {0},
};
