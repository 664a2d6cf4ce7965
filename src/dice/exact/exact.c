#include "base/text.h"
#include "dice/exact/solver.h"

#include <string.h>

enum { DECIMALS = 12, LONGEST_FRACTION = 41, SHOWN_DIGITS = 6 };

/* With more than two players, only this one's chance follows from a chain. */
static bool take_wins(const ExactSolver *solver, DiceExact *exact, Error *error) {
    const DiceChain *chain = &solver->chain;
    for (int camp = 0; solver->components.winners_known && camp < DICE_CAMPS; camp++) {
        DiceAnswer *answer = &exact->wins[camp == DICE_A ? (int)chain->player : camp];
        if (camp != DICE_A && chain->rules->players > 2) {
            continue;
        }
        if (!solver->fractions.done) {
            *answer = solver_decimal(solver, solver->decimals.endings[camp]);
        } else if (!dice_answer_take(answer, solver->fractions.endings[camp])) {
            return FAIL_NO_MEMORY(error);
        }
    }
    return true;
}

static bool negate(const DiceAnswer *answer, DiceAnswer *negative, Error *error) {
    const char *text = answer->fraction;
    *negative = *answer;
    negative->value = 0 - answer->value;
    negative->fraction = text ? malloc(strlen(text) + 2) : NULL;
    if (negative->fraction) {
        text_format(negative->fraction, strlen(text) + 2, "%s%s", strchr("-0", *text) ? "" : "-",
                    text + (*text == '-'));
    }
    return !text || negative->fraction || FAIL_NO_MEMORY(error);
}

static bool solve_player(const DiceRules *rules, DiceParty player, DiceBudget budget,
                         DiceExact *exact, Error *error) {
    ExactSolver solver = {.budget = budget};
    bool ok = solver_run(&solver, rules, CHAIN_SMALLEST, player, error) &&
              (!isnan(solver.mean.value) || FAIL_AT(error, rules->file, 0, MEAN_DOES_NOT_SETTLE)) &&
              take_wins(&solver, exact, error);
    exact->means[player] = solver.mean;
    exact->states = MAX(exact->states, solver.chain.explored);
    solver.mean.fraction = NULL;
    solver_free(&solver);
    /* Where the winner depends on the way that a game took, states must tell the gains apart. */
    if (ok && isnan(exact->wins[player].value)) {
        solver = (ExactSolver){.budget = budget};
        solver.budget.steps /= 4;
        /* The mean is good without it, but an answer must not depend on the free memory. */
        ok = (solver_run(&solver, rules, CHAIN_WITH_GAINS, player, error) &&
              take_wins(&solver, exact, error)) ||
             error->kind != ERROR_NO_MEMORY;
        solver_free(&solver);
    }
    return ok;
}

static bool solve_players(const DiceRules *rules, DiceBudget budget, DiceExact *exact,
                          Error *error) {
    if (rules->players == 2) {
        return solve_player(rules, DICE_A, budget, exact, error) &&
               negate(&exact->means[DICE_A], &exact->means[DICE_B], error);
    }
    bool ok = true;
    for (int player = DICE_A; ok && player <= rules->players; player++) {
        ok = solve_player(rules, (DiceParty)player, budget, exact, error);
    }
    return ok;
}

bool dice_exact_solve(const DiceRules *rules, DiceBudget budget, DiceExact *exact, Error *error) {
    *exact = (DiceExact){0};
    for (int party = 0; party < DICE_PARTIES; party++) {
        exact->wins[party] = UNKNOWN_ANSWER;
    }
    DiceRules asked = dice_rules_showing(rules, NO_NODE);
    bool ok = rules->only_shows || solve_players(&asked, budget, exact, error);
    for (int i = 0; ok && i < rules->shown_count; i++) {
        int64_t states = 0;
        asked = dice_rules_showing(rules, i);
        ok = dice_distribution_find(&exact->shown[i], &asked, budget, &states, error);
        exact->states = rules->only_shows ? MAX(exact->states, states) : exact->states;
    }
    if (budget.canceled && budget.canceled(budget.context)) {
        ok = FAIL(error, "solving was canceled");
    }
    if (!ok) {
        dice_exact_free(exact);
    }
    return ok;
}

void dice_exact_free(DiceExact *exact) {
    for (int party = 0; party < DICE_PARTIES; party++) {
        free(exact->means[party].fraction);
        free(exact->wins[party].fraction);
    }
    for (int i = 0; i < DICE_MAX_SHOWN; i++) {
        dice_distribution_free(&exact->shown[i]);
    }
    *exact = (DiceExact){0};
}

/* Writes a long number as "123456...654321 (2099 digits)". */
static void append_number(Message *message, const char *digits, size_t length) {
    if (length <= LONGEST_FRACTION / 2) {
        message_append(message, "%.*s", (int)length, digits);
    } else {
        message_append(message, "%.*s...%.*s (%zu digits)", SHOWN_DIGITS, digits, SHOWN_DIGITS,
                       digits + length - SHOWN_DIGITS, length - (digits[0] == '-'));
    }
}

const Message *dice_answer_message(const DiceAnswer *answer, Message *message) {
    const char *fraction = answer->fraction;
    if (isnan(answer->value)) {
        return message_append(message, "not known");
    }
    if (!fraction) {
        double sure = floor(-log10(MAX(2 * answer->error_guess, 1e-99)));
        return message_append(message, "about %.*f", (int)CLAMP(sure, 1, DECIMALS), answer->value);
    }
    append_number(message, fraction, strcspn(fraction, "/"));
    const char *slash = strchr(fraction, '/');
    if (slash) {
        message_append(message, "%s", strlen(fraction) > LONGEST_FRACTION ? " / " : "/");
        append_number(message, slash + 1, strlen(slash + 1));
        bool is_plain = fabs(answer->value) >= 1e-6 && fabs(answer->value) < 1e4;
        message_append(message, is_plain ? " = %.12f" : " = %.12g", answer->value);
    }
    return message;
}
