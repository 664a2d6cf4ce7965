#include "dice/analysis/survey.h"

#include "dice/analysis/estimate.h"

#include <string.h>

enum { MAX_STEPS = 10000000, MAX_JUMPS = 40, MAX_KNOWN = KNOWN_VARIABLES + DICE_MAX_NAMES };

typedef struct Surveyor {
    Estimator estimator;
    size_t width;      /* of a row */
    DiceRange *before; /* a row for each statement; all empty until it is reached */
    int *jumps;        /* for each loop: how often a round has widened its row */
    DiceRange gain;
    bool changed;
} Surveyor;

static bool is_pot(const DiceRules *rules, int expression) {
    return rules->expressions.items[expression].kind == EXPRESSION_POT;
}

bool dice_takes_pot(const DiceRules *rules, const DiceStatement *statement) {
    return statement->kind == STATEMENT_WIN ||
           (statement->kind == STATEMENT_PAY && is_pot(rules, statement->value) &&
            is_pot(rules, statement->payer) && !is_pot(rules, statement->payee));
}

static bool include(Surveyor *surveyor, DiceRange *range, DiceRange more) {
    bool grows = more.low < range->low || more.high > range->high;
    *range = range_join(*range, more);
    surveyor->changed |= grows;
    return grows;
}

/* A range that grows round by round would never settle. So its end jumps to the next number that
 * the rules mention, where a condition may stop it, and after many rounds to infinity. */
static double jump_up(Surveyor *surveyor, int loop, double end, double sign) {
    const DiceRules *rules = surveyor->estimator.rules;
    double next = end <= 0 ? 0 : INFINITY;
    for (size_t i = 0; i < rules->expressions.count; i++) {
        const DiceExpression *number = &rules->expressions.items[i];
        double value = sign * (double)number->value;
        next = number->kind == EXPRESSION_CONSTANT && value >= end ? MIN(next, value) : next;
    }
    surveyor->estimator.steps += (int64_t)rules->expressions.count;
    return surveyor->jumps[loop] >= MAX_JUMPS ? INFINITY : isfinite(next) ? next : end;
}

static void flow(Surveyor *surveyor, const DiceRange *known, int from, int to) {
    DiceRange *row = &surveyor->before[(size_t)to * surveyor->width];
    bool jumped = false;
    for (size_t i = 0; i < surveyor->width; i++) {
        DiceRange old = row[i];
        if (include(surveyor, &row[i], known[i]) && to <= from && !range_is_empty(old)) {
            row[i].low = row[i].low < old.low ? -jump_up(surveyor, to, -row[i].low, -1) : old.low;
            row[i].high = row[i].high > old.high ? jump_up(surveyor, to, row[i].high, 1) : old.high;
            jumped = true;
        }
    }
    surveyor->jumps[to] += jumped;
    surveyor->estimator.steps += (int64_t)surveyor->width;
}

/* The three accounts add up to 0, so each two limit the third. False if they cannot. */
static bool balance(DiceRange *coins) {
    coins[DICE_POT] = range_meet(coins[DICE_POT], (DiceRange){0, INFINITY});
    for (int i = 0; i < DICE_PARTIES; i++) {
        DiceRange others = range_add(coins[(i + 1) % DICE_PARTIES], coins[(i + 2) % DICE_PARTIES]);
        coins[i] = range_meet(coins[i], range_negate(others));
    }
    return !range_is_empty(coins[DICE_B]);
}

static DiceRange parties(Surveyor *surveyor, const DiceRange *known, int who) {
    if (who == DICE_NONE || is_pot(surveyor->estimator.rules, who)) {
        return range_of(DICE_POT);
    }
    return range_meet(estimate(&surveyor->estimator, known, who), (DiceRange){DICE_A, DICE_B});
}

/* Tries each pair of parties that the statement may name. */
static void pay(Surveyor *surveyor, int at, const DiceRange *known, DiceRange amount) {
    const DiceStatement *statement = &surveyor->estimator.rules->statements.items[at];
    DiceRange payers = parties(surveyor, known, statement->payer);
    DiceRange payees = parties(surveyor, known, statement->payee);
    for (int pair = 0; pair < DICE_PARTIES * DICE_PARTIES; pair++) {
        int payer = pair / DICE_PARTIES;
        int payee = pair % DICE_PARTIES;
        if (!range_holds(payers, payer) || !range_holds(payees, payee)) {
            continue;
        }
        DiceRange after[MAX_KNOWN] = {0};
        memcpy(after, known, surveyor->width * sizeof *after);
        if (dice_takes_pot(surveyor->estimator.rules, statement)) {
            after[DICE_POT] = range_of(0);
            after[payee] = range_add(known[payee], known[DICE_POT]);
        } else if (payer != payee) {
            after[payer] = range_add(known[payer], range_negate(amount));
            after[payee] = range_add(known[payee], amount);
        }
        bool possible = balance(after);
        if (possible && statement->kind == STATEMENT_WIN) {
            include(surveyor, &surveyor->gain, after[DICE_A]);
        } else if (possible) {
            flow(surveyor, after, at, statement->next);
        }
    }
}

/* A plain number is like one die that shows it. Returns the sum. */
static DiceRange fill(Surveyor *surveyor, const DiceStatement *statement, DiceRange value) {
    Estimator *estimator = &surveyor->estimator;
    DiceRange faces = value;
    DiceRange count = range_of(1);
    if (statement->kind == STATEMENT_ROLL) {
        const DiceDie *die = &estimator->rules->dice.items[statement->die];
        faces = die->faces.count ? RANGE_EMPTY : (DiceRange){1, (double)die->sides};
        for (size_t i = 0; i < die->faces.count; i++) {
            faces = range_join(faces, range_of(die->faces.items[i]));
        }
        count =
            (DiceRange){CLAMP(value.low, 0, DICE_MAX_DICE), CLAMP(value.high, 0, DICE_MAX_DICE)};
    }
    DiceRange dice = {0, estimator->most_dice[statement->variable]};
    include(surveyor, &dice, count);
    include(surveyor, &estimator->faces[statement->variable], faces);
    estimator->most_dice[statement->variable] = dice.high;
    return range_multiply(count, faces);
}

static void visit(Surveyor *surveyor, int at) {
    Estimator *estimator = &surveyor->estimator;
    const DiceStatement *statement = &estimator->rules->statements.items[at];
    const DiceRange *before = &surveyor->before[(size_t)at * surveyor->width];
    DiceRange known[MAX_KNOWN] = {0};
    memcpy(known, before, surveyor->width * sizeof *known);
    bool has_value = statement->value != DICE_NONE;
    DiceRange value = has_value ? estimate(estimator, known, statement->value) : range_of(1);
    switch (statement->kind) {
    case STATEMENT_ASSIGN:
    case STATEMENT_ROLL:
        known[KNOWN_VARIABLES + statement->variable] = fill(surveyor, statement, value);
        flow(surveyor, known, at, statement->next);
        break;
    case STATEMENT_PAY:
    case STATEMENT_WIN:
        pay(surveyor, at, known, value);
        break;
    case STATEMENT_STOP:
        include(surveyor, &surveyor->gain, range_meet(known[DICE_A], range_negate(known[DICE_B])));
        break;
    default:
        if (!has_value || estimate_assume(estimator, known, statement->value, true)) {
            flow(surveyor, known, at, statement->when_true);
        }
        memcpy(known, before, surveyor->width * sizeof *known);
        if (has_value && estimate_assume(estimator, known, statement->value, false)) {
            flow(surveyor, known, at, statement->next);
        }
    }
}

static void set_all(DiceRange *ranges, size_t count, DiceRange range) {
    for (size_t i = 0; i < count; i++) {
        ranges[i] = range;
    }
}

static void settle(Surveyor *surveyor) {
    Estimator *estimator = &surveyor->estimator;
    const DiceRules *rules = estimator->rules;
    set_all(estimator->expressions, rules->expressions.count, RANGE_EMPTY);
    set_all(estimator->faces, DICE_MAX_NAMES, RANGE_EMPTY);
    set_all(surveyor->before, rules->statements.count * surveyor->width, RANGE_EMPTY);
    set_all(surveyor->before, DICE_PARTIES, range_of(0));
    do {
        surveyor->changed = false;
        for (size_t at = 0; at < rules->statements.count && estimator->steps < MAX_STEPS; at++) {
            if (!range_is_empty(surveyor->before[at * surveyor->width + DICE_POT])) {
                visit(surveyor, (int)at);
            }
        }
    } while (surveyor->changed);
    if (estimator->steps >= MAX_STEPS) {
        set_all(estimator->expressions, rules->expressions.count, RANGE_ALL);
        surveyor->gain = RANGE_ALL;
    }
}

bool dice_survey(DiceSurvey *survey, const DiceRules *rules, Error *error) {
    *survey = (DiceSurvey){RANGE_ALL, calloc(rules->expressions.count + 1, sizeof(DiceRange))};
    size_t width = KNOWN_VARIABLES + rules->variables.count;
    Surveyor surveyor = {.estimator = {.rules = rules, .expressions = survey->expressions},
                         .width = width,
                         .before = calloc(rules->statements.count * width, sizeof(DiceRange)),
                         .jumps = calloc(rules->statements.count, sizeof(int)),
                         .gain = RANGE_EMPTY};
    bool ok = survey->expressions && surveyor.before && surveyor.jumps;
    if (ok) {
        settle(&surveyor);
        survey->gain = range_is_empty(surveyor.gain) ? RANGE_ALL : surveyor.gain;
    }
    free(surveyor.before);
    free(surveyor.jumps);
    return ok || FAIL_NO_MEMORY(error);
}

void dice_survey_free(DiceSurvey *survey) {
    free(survey->expressions);
    survey->expressions = NULL;
}
