#include "sparring.h"

#include "rpsls/champion/champion.h"
#include "tactics.h"

static Hand last(const Bot *bot, Side side) {
    return history_hand(&bot->history, side, 0);
}

static Hand turned(const Bot *bot, int64_t steps) {
    return (Hand)(steps % bot->history.symbols);
}

static Hand beating(const Bot *bot, Hand hand) {
    return hand_beating(hand, bot->history.symbols);
}

static Hand noisy(Bot *bot, int percent, Hand hand) {
    return tactic_chance(bot, percent) ? bot_random_hand(bot) : hand;
}

static Hand favorite(Bot *bot, Side side, Watch watch, int order, double keep) {
    double counts[MAX_SYMBOLS] = {0};
    tactic_count(bot, side, watch, order, keep, counts);
    return tactic_top(bot, counts);
}

static Hand rarest(Bot *bot, Side side, int order) {
    double counts[MAX_SYMBOLS] = {0};
    tactic_count(bot, side, side == OWN ? WATCH_OWN : WATCH_THEIR, order, 1, counts);
    for (Hand hand = 0; hand < MAX_SYMBOLS; hand++) {
        counts[hand] = -counts[hand];
    }
    return tactic_top(bot, counts);
}

/* Fixed rules, with noise and shifts. */

static Hand biased(Bot *bot) {
    return noisy(bot, 70, 1);
}

static Hand flat(Bot *bot) {
    return noisy(bot, 20, rarest(bot, OWN, 0));
}

static Hand offbeat(Bot *bot) {
    return bot->history.rounds % 2 ? turned(bot, last(bot, OWN) + bot->history.rounds)
                                   : bot_random_hand(bot);
}

static Hand drifting_copy(Bot *bot) {
    return noisy(bot, 50, turned(bot, last(bot, THEIR) + bot->history.rounds / 90));
}

static Hand shifting_sum(Bot *bot) {
    int *state = bot->memory; /* the shift, and the rounds since it changed */
    if (tactic_lead(bot, ++state[1]) < -4) {
        state[0]++;
        state[1] = 0;
    }
    return noisy(bot, 25, turned(bot, last(bot, OWN) + last(bot, THEIR) + state[0]));
}

static Hand novelty(Bot *bot) {
    return rarest(bot, OWN, 3);
}

static Hand noisy_loop(Bot *bot) {
    uint64_t bits = random_key(~bot->random.key, (uint64_t)bot->history.rounds % 17);
    return noisy(bot, 30, (Hand)random_pick(bits, (uint32_t)bot->history.symbols));
}

static Hand late_echo(Bot *bot) {
    return noisy(bot, 40, history_hand(&bot->history, THEIR, 3));
}

static Hand reciter(Bot *bot) {
    static const char text[] = "the cars wait at the light and the people wait for the bus, and "
                               "when the light turns green the whole town moves on by one cell. ";
    return turned(bot, text[(size_t)bot->history.rounds % (sizeof text - 1)]);
}

static Hand moody(Bot *bot) {
    int64_t mood = bot->history.rounds / 60;
    Hand hands[] = {0, last(bot, OWN), last(bot, THEIR)};
    return noisy(bot, 30, turned(bot, hands[mood % 3] + mood / 2));
}

/* Predictors. */

static Hand recent_counts(Bot *bot) {
    return beating(bot, favorite(bot, THEIR, WATCH_THEIR, 0, 0.93));
}

static Hand due_hand(Bot *bot) {
    return beating(bot, rarest(bot, THEIR, 0));
}

static Hand markov_2(Bot *bot) {
    return beating(bot, favorite(bot, THEIR, WATCH_THEIR, 2, 1));
}

static Hand fading_joint(Bot *bot) {
    return noisy(bot, 20, beating(bot, favorite(bot, THEIR, WATCH_BOTH, 1, 0.95)));
}

static Hand sampler(Bot *bot) {
    double counts[MAX_SYMBOLS] = {0};
    tactic_count(bot, THEIR, WATCH_THEIR, 1, 0.9, counts);
    for (Hand hand = 0; hand < bot->history.symbols; hand++) {
        counts[hand] *= (double)random_below(&bot->random, 100);
    }
    return beating(bot, tactic_top(bot, counts));
}

static Hand vote(Bot *bot, int deepest, double keep, bool as_shares) {
    double votes[MAX_SYMBOLS] = {0};
    for (int order = 1; order <= deepest; order++) {
        for (Watch watch = WATCH_OWN; watch <= WATCH_BOTH; watch++) {
            double counts[MAX_SYMBOLS] = {0};
            tactic_count(bot, THEIR, watch, order, keep, counts);
            double total = 1;
            for (Hand hand = 0; hand < MAX_SYMBOLS; hand++) {
                total += counts[hand];
            }
            for (Hand hand = 0; hand < MAX_SYMBOLS; hand++) {
                votes[hand] += as_shares ? counts[hand] / total : counts[hand] * order * order;
            }
        }
    }
    return hand_best_reply(votes, bot->history.symbols);
}

static Hand committee(Bot *bot) {
    return vote(bot, 3, 1, true);
}

static Hand fading_committee(Bot *bot) {
    return vote(bot, 4, 0.97, false);
}

static Hand matcher(Bot *bot) {
    return beating(bot, tactic_recall(bot, THEIR, WATCH_BOTH, 10));
}

static Hand quitter(Bot *bot) {
    return tactic_lead(bot, HISTORY_ROUNDS) < -40 ? bot_random_hand(bot) : markov_2(bot);
}

static Hand wary(Bot *bot) {
    return tactic_lead(bot, 30) < -3 ? bot_random_hand(bot) : vote(bot, 2, 0.99, true);
}

/* Falls back on shorter contexts, and breaks ties in a fixed order. */
static Hand backoff(Bot *bot) {
    double counts[MAX_SYMBOLS] = {0};
    double total = 0;
    for (int order = 2; order >= 0 && total < 3; order--) {
        tactic_count(bot, THEIR, WATCH_BOTH, order, 1, counts);
        total = counts[0] + counts[1] + counts[2] + counts[3] + counts[4];
    }
    return hand_best_reply(counts, bot->history.symbols);
}

static Hand window(Bot *bot) {
    double counts[MAX_SYMBOLS] = {0};
    for (int age = 0; age < 16; age++) {
        counts[history_hand(&bot->history, THEIR, age)]++;
    }
    return noisy(bot, 10, beating(bot, tactic_top(bot, counts)));
}

/* Those that model how they look to the other, or lay bait. */

static Hand self_counter(Bot *bot) {
    return beating(bot, beating(bot, favorite(bot, OWN, WATCH_OWN, 1, 0.99)));
}

static Hand self_matcher(Bot *bot) {
    return noisy(bot, 15, beating(bot, beating(bot, tactic_recall(bot, OWN, WATCH_OWN, 8))));
}

static Hand baiter(Bot *bot) {
    int64_t bait = bot->history.rounds / 13;
    return bot->history.rounds % 13 < 8 ? turned(bot, bait)
                                        : beating(bot, beating(bot, turned(bot, bait)));
}

static Hand trapper(Bot *bot) {
    return tactic_lead(bot, 2) == -2 ? beating(bot, last(bot, THEIR))
                                     : noisy(bot, 20, last(bot, OWN));
}

/* Meta-predictors. */

static Hand meta(Bot *bot, bool with_counts, const double *keeps, int keep_count) {
    Hand tips[MAX_TIPS];
    int count = 0;
    for (Side side = OWN; side < SIDES; side++) {
        tips[count++] = favorite(bot, side, WATCH_BOTH, 0, 1);
        tips[count++] = favorite(bot, side, WATCH_BOTH, 0, 0.8);
        for (Watch watch = WATCH_OWN; watch <= WATCH_BOTH; watch++) {
            tips[count++] = tactic_recall(bot, side, watch, 20);
            if (with_counts) {
                tips[count++] = favorite(bot, side, watch, 1, 0.99);
                tips[count++] = favorite(bot, side, watch, 2, 1);
            }
        }
    }
    return tactic_choose(bot, bot->memory, tips, count, keeps, keep_count);
}

static Hand meta_patient(Bot *bot) {
    return meta(bot, false, (const double[]){1}, 1);
}

static Hand meta_layered(Bot *bot) {
    return meta(bot, false, (const double[]){1, 0.99, 0.9, 0.5}, 4);
}

static Hand meta_quick(Bot *bot) {
    return meta(bot, true, (const double[]){0.9}, 1);
}

static Hand meta_wide(Bot *bot) {
    return meta(bot, true, (const double[]){0.995, 0.95, 0.7}, 3);
}

static Hand meta_reflex(Bot *bot) {
    Hand tips[] = {0, last(bot, OWN), last(bot, THEIR)};
    return tactic_choose(bot, bot->memory, tips, 3, (const double[]){0.94}, 1);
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
