/* The solver against brute force, on made-up games that use every word. Brute force plays each way
 * that the dice can fall, and shares nothing with the solver but the interpreter. To hunt for
 * longer: RULE_FILES=20000 make test-dice/brute_force */
#include "base/buffer.h"
#include "dice/exact.h"
#include "dice/games.h"

#include <gmp.h>

enum { RULE_FILES = 200, MAX_PATHS = 12000, MAX_VALUES = 400, CHOICES = 32 };

/* Each letter stands for one of its choices, and at the greatest depth for one of the first few. */
static const struct {
    char letter;
    int plain;
    const char *choices[CHOICES];
} grammar[] = {
    {'N', 2, {"x", "y"}},
    {'R', 3, {"r", "r", "s"}},
    {'W', 5, {"A", "B", "p", "next(p)", "next(next(B))"}},
    {'K',
     9,
     {"count(R, 1)", "count(R, 3)", "count(R >= 2)", "count(R < 3)", "count(R % 2 == 0)",
      "count(R in (1, 4))", "count(R > N)", "count(R, N)", "count(1 < R <= y)", "(K + K)",
      "(K - K)", "(2 * K - K)", "(K * 3 + -K)", "(K * K)", "count(r == max(r))", "count(q > 1)"}},
    {'V', 9, {"x",          "y",         "2",
              "R",          "K",         "min(R)",
              "max(R)",     "low(R, 2)", "high(R, 2)",
              "K",          "(V + V)",   "(V - V)",
              "(V * V)",    "(V / 2)",   "(V % 3)",
              "min(V, V)",  "(Q)",       "most(R)",
              "R[2]",       "N ** 2",    "2 ** abs(N)",
              "sum(q)",     "low(q, 1)", "(V in q)",
              "hits(R, V)", "first(R)",  "q[length(q)]",
              "(t % 4)"}},
    {'Q',
     6,
     {"V < V", "low(R, 2) != 2", "high(R, 1) > 2", "V >= 2", "N == V", "t > 30", "pot > M",
      "Q and Q", "not Q", "m < M"}},
    {'M', 5, {"1", "0.25", "(1,5)", "stake", "m", "V", "V * stake", "(M - M)", "max(M, M)"}},
    {'L',
     1,
     {"", "N = V % 4\nL", "N = V % 4\nL", "m = M\nL", "p = next(p)\nL", "pay M from W to W\nL",
      "pay abs(M) from W to pot\nL", "pay pot / 2 from pot to W\nL", "if Q\nLelse\nLend\nL",
      "if Q\nwin W\nelif Q\nLend\nL", "append V % 3 to q\nL", "q[1] = V % 3\nL",
      "for i = 1 to 2\nif high(R, i) <= 2\nN = high(r, i)\nend\nend\nL",
      "for f in R\nif Q\nbreak\nend\nN = (N + f) % 3\nend\nL",
      "for j = 1 to 2\nLif Q\nbreak\nend\nend\nL",
      "for g in R\nif g <= 2\nx = x + 1\nelif g == 4\ny = 0\nend\nend\nL",
      "if Q\nroll s = 2d2\nend\nL", "roll s = d(1 + N % 3) + d1\nL"}},
    {'P', 3, {"", "players 3\n", "players 5\n"}},
    {'T',
     8,
     {"2d3 - d4", "2d(y) - d(x + 2)", "2d4", "3d3", "d2 + 2d3", "2 of odd + 1", "d3 + odd - x",
      "x + 1 of d3 + d2"}},
    {'U', 3, {"roll t = d50\n", "roll t = d50\n", "roll s = d4 + d3\n"}},
};

static const char opening[] =
    "Pparam stake = 0.4\ndie odd = -1, 3, 3\n"
    "def hits(dice, least)\nreturn count(dice >= least)\nend\n"
    "def first(dice)\nfor d in dice\nif d < 3\nreturn d\nend\nend\nreturn 0\nend\n"
    "x = 1\ny = 2\nm = 0\nt = 0\np = B\nq = [2]\nroll s = 2d1\nroll r = T\n";

static void expand(const char *pattern, int depth, RandomStream *random, Buffer *text) {
    for (; *pattern; pattern++) {
        size_t row = 0;
        while (row < COUNT_OF(grammar) && grammar[row].letter != *pattern) {
            row++;
        }
        if (row == COUNT_OF(grammar)) {
            buffer_append(text, pattern, 1);
            continue;
        }
        int count = grammar[row].plain;
        while (depth > 0 && count < CHOICES && grammar[row].choices[count]) {
            count++;
        }
        expand(grammar[row].choices[random_below(random, (uint64_t)count)], depth - 1, random,
               text);
    }
}

/* A multiple of the ways in which a game can fall, so that each has a whole share of it. */
#define ALL_WAYS (INT64_C(25) * 6561 << 16)

typedef struct Count {
    int64_t paths;
    bool gave_up;
    int64_t gains[DICE_PARTIES], wins[DICE_PARTIES];
    DiceRange seen[DICE_PARTIES];
    DiceBar values[DICE_MAX_SHOWN][MAX_VALUES];
} Count;

static void count_end(Count *count, const DiceGame *game, int64_t ways) {
    for (int player = DICE_A; player <= game->rules->players; player++) {
        count->gave_up |= llabs(game->coins[player]) > 500000;
        count->gains[player] += count->gave_up ? 0 : game->coins[player] * ways;
        count->wins[player] += game->coins[player] > 0 ? ways : 0;
        range_extend(&count->seen[player], range_of(game->coins[player]));
    }
    for (int i = 0; i < game->rules->shown_count; i++) {
        int64_t value = game->variables[game->rules->shown[i]].sum;
        DiceBar *bar = count->values[i];
        while (bar->times && bar->value != value) {
            bar++;
        }
        count->gave_up |= bar == &count->values[i][MAX_VALUES - 2];
        *bar = (DiceBar){value, bar->times + ways};
    }
    count->gave_up |= ++count->paths > MAX_PATHS;
}

static void play_all(Count *count, DiceGame game, int64_t ways) {
    const DiceRules *rules = game.rules;
    Error error;
    Scope scope = {rules, game.variables, game.coins[DICE_POT], .error = &error};
    while (game.running && !scope.failed &&
           rules->statements.items[game.at].kind != STATEMENT_ROLL) {
        game.at = dice_game_execute(&game, &scope, &rules->statements.items[game.at]);
    }
    if (scope.failed || !game.running) {
        count->gave_up |= scope.failed;
        count_end(count, &game, ways);
        return;
    }
    const Statement *roll = &rules->statements.items[game.at];
    RollPlan plan;
    scope_plan_roll(&scope, roll, &plan);
    int64_t draws = 1;
    for (int i = 0; i < plan.count; i++) {
        draws *= plan.sides[i];
    }
    const Value *before = game.variables;
    game.variables = malloc(rules->variables.count * sizeof *before);
    game.at = roll->next;
    count->gave_up |= !game.variables || ways % draws != 0;
    for (int64_t draw = 0; draw < draws && !count->gave_up; draw++) {
        for (size_t i = 0; i < rules->variables.count; i++) {
            memcpy(&game.variables[i], &before[i],
                   (size_t)(VALUE_FACES + MAX(before[i].count, 0)) * 8);
        }
        Value *value = &game.variables[roll->variable];
        value->count = plan.count;
        value->sum = plan.bonus;
        dice_faces_of_draw(rules, &plan, 0, plan.count, (uint64_t)draw, value->faces);
        for (int i = 0; i < plan.count; i++) {
            value->sum += value->faces[i];
        }
        play_all(count, game, ways / draws);
    }
    free(game.variables);
}

static void assert_share(const DiceAnswer *answer, int64_t share, int64_t scale, const char *text) {
    char expected[64];
    mpq_t fraction;
    mpq_init(fraction);
    mpq_set_si(fraction, share, (unsigned long)(ALL_WAYS * scale));
    mpq_canonicalize(fraction);
    mpq_get_str(expected, 10, fraction);
    mpq_clear(fraction);
    if (!answer->fraction || strcmp(answer->fraction, expected) != 0) {
        ck_abort_msg("%g is not %s in\n%s", answer->value, expected, text);
    }
}

static void compare_distribution(const DiceDistribution *solved, const DiceBar *counted,
                                 const char *text) {
    int64_t below = 0;
    for (size_t i = 0; i < solved->chances.count; i++) {
        const DiceOdds *odds = &solved->chances.items[i];
        const DiceBar *bar = counted;
        while (bar->times && bar->value != odds->value) {
            bar++;
        }
        assert_share(&odds->exactly, bar->times, 1, text);
        assert_share(&odds->at_least, ALL_WAYS - below, 1, text);
        assert_share(&odds->at_most, below += bar->times, 1, text);
    }
    ck_assert_msg(below == ALL_WAYS && solved->unlisted == 0, "%s", text);
}

/* False if brute force had to give up. */
static bool compare(const char *text) {
    Error error;
    DiceMatch *match = start_match(text, NULL, 1, 1, 0);
    const DiceRules *rules = match->rules;
    Count count = {0};
    for (int player = DICE_A; player <= rules->players; player++) {
        count.seen[player] = RANGE_EMPTY;
    }
    match->game.running = true;
    play_all(&count, match->game, ALL_WAYS);
    DiceExact exact = {0};
    ck_assert_msg(count.gave_up || dice_exact_solve(rules, (DiceBudget){.steps = DICE_FULL_STEPS},
                                                    &exact, &error),
                  "%s in\n%s", error_text(&error), text);
    for (int player = DICE_A; !count.gave_up && player <= rules->players; player++) {
        DiceRange bounds = dice_match_bounds(match, (DiceParty)player).sure;
        assert_share(&exact.means[player], count.gains[player], rules->scale, text);
        assert_share(&exact.wins[player], count.wins[player], 1, text);
        ck_assert_msg(!range_extend(&bounds, count.seen[player]), "%s", text);
    }
    for (int i = 0; !count.gave_up && i < rules->shown_count; i++) {
        compare_distribution(&exact.shown[i], count.values[i], text);
    }
    dice_exact_free(&exact);
    dice_match_destroy(match);
    return !count.gave_up;
}

START_TEST(the_solver_agrees_with_brute_force) {
    const char *asked = getenv("RULE_FILES");
    long files = asked ? strtol(asked, NULL, 10) : RULE_FILES;
    long compared = 0;
    for (long key = 0; key < files; key++) {
        RandomStream random = {.key = random_mix((uint64_t)key)};
        Buffer text = {0};
        expand(opening, 1, &random, &text);
        /* The less that is asked of a roll, the more of its outcomes the solver merges. */
        expand(key % 4 == 0   ? "LULLy = V\n"
               : key % 4 == 1 ? "y = K - K + K\n"
                              : "ULLy = V\n",
               2 + (key % 4 == 3), &random, &text);
        expand("show y, m, max(r) - x\npay M from W to W\nwin W\n", key % 4 == 1 ? 0 : 2, &random,
               &text);
        compared += compare(buffer_text(&text));
        buffer_free(&text);
    }
    ck_assert_int_ge(compared, files * 3 / 4);
}
END_TEST

TEST_SUITE("dice brute force", the_solver_agrees_with_brute_force)
