/* Made-up games, in which the solver, the bounds and the automaton must agree with plain play. */
#include "base/buffer.h"
#include "dice/analysis/analysis.h"
#include "dice/exact/chain.h"
#include "dice/games.h"

enum { RULE_FILES = 200, GAMES = 4000 };

#define PICK(random, choices) ((choices)[random_below(random, COUNT_OF(choices))])

/* Each letter in capitals but A and B stands for a part that is yet to be chosen: a Value, a
 * Condition, a Name, a Who, or Lines; and with loops, defs and lists, an Item or More lines. */
static void expand(const char *pattern, int depth, RandomStream *random, Buffer *text) {
    static const char *const plain[] = {"x", "y", "r", "1", "2", "3", "high(r, 1)", "count(r, 2)"};
    static const char *const values[] = {
        "(V + V)", "(V - V)", "(V * V)",     "(V / 2)",    "(V % 3)", "min(V, V)", "max(V, V)",
        "abs(V)",  "(C)",     "count(r, V)", "high(r, 2)", "most(r)", "(-V)",      "x"};
    static const char *const conditions[] = {"V < V",   "V >= V",      "V == V",  "N != V",
                                             "pot > V", "V in (1, V)", "N < 2",   "0 < N <= V",
                                             "not N",   "N and V > 1", "pot or N"};
    static const char *const names[] = {"x", "y"};
    static const char *const players[] = {"A", "B", "1 + N % 2", "other(1 + (C))"};
    static const char *const lines[] = {"N = V % 5\nL",
                                        "N = min(max(V, -2), 3)\nL",
                                        "roll r = 2d3\nL",
                                        "roll N = d2\nL",
                                        "pay V from W to W\nL",
                                        "pay abs(V) from W to pot\nL",
                                        "if C\nLelse\nLend\nL",
                                        "if C\nwin W\nelif C\nLend\nL",
                                        "if C\npay pot from pot to W\nend\nL",
                                        "go = 1\nwhile go == 1\nLroll go = d3\nend\nL"};
    static const char *const items[] = {"V",
                                        "q[1 + N % length(q)]",
                                        "sum(q)",
                                        "high(q, 1)",
                                        "most(q)",
                                        "length(q)",
                                        "count(q, V)",
                                        "(V in q)",
                                        "r[2]",
                                        "tries(V)",
                                        "best(q)",
                                        "best(r)",
                                        "(C and tries(V) > 1)",
                                        "(x + bump())"};
    static const char *const more[] = {
        "N = I % 4\nM",
        "pay I from W to W\nM",
        "LM",
        "q = [I % 3, I % 2, 1]\nM",
        "q[1] = I % 3\nM",
        "append I % 2 to q\nif length(q) > 3\nremove q[1]\nend\nM",
        "for i = 1 to 2\nN = (N + I) % 3\nif I > 1\nbreak\nend\nroll r = 2d3\nend\nM",
        "for item in q\npay item from W to W\nend\nM",
        "if I > 2\nMelif I == 1\nwin W\nend\nM",
        "while tries(2) == 2\npay I from W to W\nend\nM"};
    for (; *pattern; pattern++) {
        if (*pattern == 'I') {
            expand(PICK(random, items), 0, random, text);
        } else if (*pattern == 'M') {
            expand(depth > 0 ? PICK(random, more) : "", depth - 1, random, text);
        } else if (*pattern == 'V') {
            expand(depth > 0 ? PICK(random, values) : PICK(random, plain), depth - 1, random, text);
        } else if (*pattern == 'C') {
            expand(PICK(random, conditions), 0, random, text);
        } else if (*pattern == 'N' || *pattern == 'W') {
            expand(*pattern == 'N' ? PICK(random, names) : PICK(random, players), 0, random, text);
        } else if (*pattern == 'L') {
            expand(depth > 0 ? PICK(random, lines) : "", depth - 1, random, text);
        } else {
            buffer_append(text, pattern, 1);
        }
    }
}

/* How many of the rule files each comparison was made for. */
typedef struct Coverage {
    int varied; /* games whose gain depends on the dice */
    int fractions, wins, bounds, automata;
} Coverage;

/* Within five standard errors, and a little for what is too rare to be sampled. NAN fails. */
static void assert_near(double solved, double sampled, double deviation, const char *text) {
    ck_assert_msg(fabs(solved - sampled) <= 5 * deviation / sqrt(GAMES) + 0.005,
                  "%g is far from %g in\n%s", solved, sampled, text);
}

static void compare_with_solver(const DiceMatch *match, const char *text, Coverage *coverage) {
    const DiceTally *tally = &match->tally;
    Error error;
    DiceExact exact;
    ASSERT_OK(dice_exact_solve(match->rules, (DiceBudget){.steps = QUICK_STEPS}, &exact, &error));
    assert_near(exact.means[DICE_A].value, dice_tally_mean(tally), dice_tally_deviation(tally),
                text);
    coverage->fractions += exact.means[DICE_A].fraction != NULL;
    /* The solver may give up on the chances, but only on all of them. */
    if (!isnan(exact.wins[DICE_POT].value) || !isnan(exact.wins[DICE_A].value) ||
        !isnan(exact.wins[DICE_B].value)) {
        double total = 0;
        for (int party = 0; party < DICE_CAMPS; party++) {
            double chance = exact.wins[party].value;
            assert_near(chance, (double)tally->wins[party] / GAMES,
                        sqrt(fabs(chance * (1 - chance))), text);
            total += chance;
        }
        ck_assert_msg(fabs(total - 1) <= exact.wins[DICE_A].error + 1e-12, "%g in\n%s", total,
                      text);
        coverage->wins++;
    }
    dice_exact_free(&exact);
}

static void compare_with_bounds(const DiceMatch *match, const char *text, Coverage *coverage) {
    const DiceHistogram *gains = &match->tally.histogram;
    DiceIntervals intervals;
    Error error;
    ASSERT_OK(dice_intervals_find(&intervals, match->rules, &error));
    DiceRange bounds = range_meet(intervals.gains[DICE_A], match->bounds.sure);
    ck_assert_msg(range_contains(bounds, (double)gains->least) &&
                      range_contains(bounds, (double)gains->most),
                  "%s", text);
    coverage->bounds +=
        range_is_bounded(intervals.gains[DICE_A]); /* an open range contains any gain */
    dice_intervals_free(&intervals);
}

/* The notes call a line unplayed only if these say so. */
static void compare_with_visits(const DiceMatch *match, const char *text) {
    Error error;
    DiceChain chain;
    ASSERT_OK(dice_chain_init(&chain, match->rules, CHAIN_SMALLEST, &error) &&
              dice_chain_explore(&chain, INT32_MAX, &(DiceBudget){.steps = QUICK_STEPS}, &error));
    bool sound = true;
    for (size_t at = 0; at < match->rules->statements.count; at++) {
        sound &= !match->game.ran_in[at] ||
                 (chain.intervals.visits[at].reached &&
                  (chain.visits[at].reached || !dice_chain_is_complete(&chain)));
    }
    ck_assert_msg(sound, "%s", text);
    dice_chain_free(&chain);
}

static void compare_with_automaton(DiceMatch *match, const char *text, Coverage *coverage) {
    const DiceTally *tally = &match->tally;
    DiceBatch batch = {.games = GAMES, .random.key = match->random.key};
    dice_automaton_build(&match->automaton, match->rules);
    if (match->automaton.transitions) {
        dice_automaton_play(&match->automaton, INT32_MAX, &batch);
        ck_assert_msg(batch.done && batch.tally.gain == tally->gain &&
                          batch.tally.throws == tally->throws &&
                          memcmp(batch.tally.squares, tally->squares, sizeof tally->squares) == 0,
                      "%s", text);
        coverage->automata++;
    }
}

static void compare_all_ways(const char *pattern, int bounded) {
    Coverage coverage = {0};
    for (uint64_t key = 0; key < RULE_FILES; key++) {
        Buffer buffer = {0};
        expand(pattern, 3, &(RandomStream){.key = random_mix(key)}, &buffer);
        const char *text = buffer_text(&buffer);
        DiceMatch *match = start_match(text, NULL, 1, GAMES, 0);
        play_games(match, GAMES);
        coverage.varied += dice_tally_deviation(&match->tally) > 0;
        compare_with_bounds(match, text, &coverage);
        compare_with_solver(match, text, &coverage);
        compare_with_visits(match, text);
        compare_with_automaton(match, text, &coverage);
        dice_match_destroy(match);
        buffer_free(&buffer);
    }
    ck_assert_int_ge(coverage.varied, RULE_FILES * 3 / 5);
    ck_assert_int_ge(coverage.fractions, RULE_FILES * 3 / 4);
    ck_assert_int_ge(coverage.wins, RULE_FILES * 3 / 4);
    ck_assert_int_ge(coverage.bounds, bounded);
    ck_assert_int_ge(coverage.automata, RULE_FILES * 3 / 4);
}

#define OPENING "roll x = d3\ny = 0\nroll r = 2d3\npay 1 from A to pot\n"

START_TEST(all_ways_to_play_and_to_solve_agree) {
    compare_all_ways(OPENING "LLwin W", RULE_FILES * 3 / 4);
}
END_TEST

START_TEST(they_agree_on_loops_defs_and_lists) {
    compare_all_ways("def tries(n)\nfor k = 1 to n % 3\nroll t = d2\nif t == 1\nreturn "
                     "k\nend\nend\nreturn 0\nend\n"
                     "def best(list)\nreturn list[1] - count(list, 2)\nend\n"
                     "def bump()\nx = (x + 1) % 3\nreturn x\nend\n" OPENING "q = [x, 2]\nMMwin W",
                     RULE_FILES / 4 /* intervals cannot bound a loop that pays */);
}
END_TEST

TEST_SUITE("dice random rules", all_ways_to_play_and_to_solve_agree,
           they_agree_on_loops_defs_and_lists)
