/* Interval analysis: runs all games at once, with a range in place of each number. This is abstract
 * interpretation (Cousot and Cousot, 1977). It is quick however many states a game has, and it is
 * sound: a range may be too wide, but never too narrow. */
#include "dice/analysis/analysis.h"

#include <string.h>

enum { MAX_STEPS = 10000000, MAX_WIDENINGS = 40 };

/* An environment (`env`) is what is known at one statement: a range for the coins of each
 * DiceParty, and then one for each variable. */
enum { FIRST_VARIABLE = DICE_PARTIES, MAX_ENV_SIZE = FIRST_VARIABLE + PROGRAM_MAX_NAMES };

typedef struct IntervalAnalysis {
    const DiceRules *rules;
    DiceIntervals *result;
    size_t env_size;
    DiceRange *envs; /* one before each statement; all empty until it is reached */
    int *widenings;  /* how often each loop's environment has been widened */
    DiceRange faces[PROGRAM_MAX_NAMES];  /* of all dice that are rolled into each variable */
    DiceRange counts[PROGRAM_MAX_NAMES]; /* how many dice each variable may hold */
    int64_t steps;
    bool changed; /* in this pass over the statements */
} IntervalAnalysis;

static DiceRange divide(DiceRange a, DiceRange b) {
    if (b.low == b.high && b.low > 0 && range_magnitude(a) < 0x1p52) {
        return (DiceRange){floor(a.low / b.low), floor(a.high / b.low)};
    }
    return (DiceRange){a.low >= 0 && b.low >= 0 ? 0 : -range_magnitude(a), range_magnitude(a)};
}

/* After 64 factors, any base above 1 has overflowed. */
static DiceRange power(DiceRange base, DiceRange exponent) {
    DiceRange factor = {MAX(base.low, 0), MAX(range_magnitude(base), 1)};
    DiceRange result = range_of(1);
    for (int i = 0; i < MIN(exponent.high, 64); i++) {
        result =
            range_multiply(result, i < exponent.low ? factor : range_join(factor, range_of(1)));
    }
    result.high = result.high < 0x1p63 ? result.high : INFINITY;
    return (DiceRange){base.low < 0 ? -result.high : result.low, result.high};
}

/* `sides` counts only for a die that is computed. */
static DiceRange faces_of(const DiceDie *die, DiceRange sides) {
    DiceRange plain = {1, CLAMP(die->is_computed ? sides.high : INFINITY, 1, (double)die->sides)};
    DiceRange faces = die->faces.count     ? RANGE_EMPTY
                      : die->is_subtracted ? range_negate(plain)
                                           : plain;
    for (size_t i = 0; i < die->faces.count; i++) {
        faces = range_join(faces, range_of(die->faces.items[i]));
    }
    return faces;
}

static DiceRange dice_in_a_roll(DiceRange count) {
    return (DiceRange){CLAMP(count.low, 0, DICE_MAX_DICE), CLAMP(count.high, 0, DICE_MAX_DICE)};
}

/* One operation on ranges. `b` is its last or only operand, and `a` the one before. */
static DiceRange apply(const IntervalAnalysis *analysis, const DiceRange *env,
                       const Expression *self, DiceRange a, DiceRange b) {
    switch (self->kind) {
    case EXPRESSION_CONSTANT:
        return range_of(self->value);
    case EXPRESSION_VARIABLE:
        return env[FIRST_VARIABLE + self->value];
    case EXPRESSION_POT:
        return env[DICE_POT];
    case EXPRESSION_NEGATE:
        return range_negate(b);
    case EXPRESSION_ADD:
    case EXPRESSION_MIX:
        return range_add(a, b);
    case EXPRESSION_SUBTRACT:
        return range_add(a, range_negate(b));
    case EXPRESSION_MULTIPLY:
        return range_multiply(a, b);
    case EXPRESSION_DIVIDE:
        return divide(a, b);
    case EXPRESSION_REMAINDER:
        return (DiceRange){MIN(b.low + 1, 0), MAX(b.high - 1, 0)};
    case EXPRESSION_POWER:
        return power(a, b);
    case EXPRESSION_NOT:
    case EXPRESSION_AND:
    case EXPRESSION_OR:
    case EXPRESSION_COMPARE:
        return (DiceRange){0, 1};
    case EXPRESSION_MIN:
        return (DiceRange){MIN(a.low, b.low), MIN(a.high, b.high)};
    case EXPRESSION_MAX:
        return (DiceRange){MAX(a.low, b.low), MAX(a.high, b.high)};
    case EXPRESSION_ABS:
        return (DiceRange){MAX(MAX(b.low, -b.high), 0), range_magnitude(b)};
    case EXPRESSION_NEXT:
        return b.high < analysis->rules->players   ? range_add(b, range_of(1))
               : b.low >= analysis->rules->players ? range_of(DICE_A)
                                                   : (DiceRange){DICE_A, analysis->rules->players};
    case EXPRESSION_FACE:
        return analysis->faces[self->value];
    case EXPRESSION_DICE: {
        const DiceDie *die = &analysis->rules->dice.items[self->value];
        return range_multiply(dice_in_a_roll(die->is_computed ? a : b), faces_of(die, b));
    }
    case EXPRESSION_COUNT:
    case EXPRESSION_COUNT_IF:
    case EXPRESSION_MOST:
    case EXPRESSION_LENGTH:
        return analysis->counts[program_node(analysis->rules, self->operand)->value];
    case EXPRESSION_HIGH:
    case EXPRESSION_LOW:
    case EXPRESSION_ITEM:
        return analysis->faces[program_node(analysis->rules, self->operand)->value];
    case EXPRESSION_SUM:    /* a roll's variable stands for its sum */
    case EXPRESSION_APPEND: /* these two stand for their new item */
    case EXPRESSION_REPLACE:
    case EXPRESSION_LIST: /* the rest have no value of their own, or are in no game */
    case EXPRESSION_COPY:
    case EXPRESSION_REMOVE:
    case EXPRESSION_HOST:
    case EXPRESSION_CALL:
        break;
    }
    return b;
}

static DiceRange evaluate(IntervalAnalysis *analysis, const DiceRange *env, int expression) {
    const DiceRules *rules = analysis->rules;
    const Expression *self = program_node(rules, expression);
    DiceRange a = RANGE_ALL;
    DiceRange b = self->kind == EXPRESSION_MIX ? range_of(0) : RANGE_ALL;
    for (int at = self->operand, i = 0; at != NO_NODE; at = program_node(rules, at)->sibling, i++) {
        a = i < 2 ? b : apply(analysis, env, self, a, b); /* min(x, y, z) is min(min(x, y), z) */
        b = evaluate(analysis, env, at);
    }
    DiceRange range = apply(analysis, env, self, a, b);
    /* A variable without a value stops the game, so any range will do for it. */
    range = range_is_empty(range) ? range_of(0) : range;
    range_extend(&analysis->result->expressions[expression], range);
    analysis->steps++;
    return range;
}

/* Narrows an expression to the values that stand in the relation to some member of `other`. */
static bool assume_relation(IntervalAnalysis *analysis, DiceRange *env, int expression,
                            int relation, DiceRange other) {
    const Expression *self = program_node(analysis->rules, expression);
    const DiceRange range = evaluate(analysis, env, expression);
    const DiceRange below = range_meet(range, range_between(-INFINITY, other.high - 1));
    const DiceRange above = range_meet(range, range_between(other.low + 1, INFINITY));
    DiceRange part = relation & ORDER_EQUAL ? range_meet(range, other) : RANGE_EMPTY;
    part = relation & ORDER_LESS ? range_join(part, below) : part;
    part = relation & ORDER_GREATER ? range_join(part, above) : part;
    if (self->kind == EXPRESSION_VARIABLE) {
        env[FIRST_VARIABLE + self->value] = part;
    } else if (self->kind == EXPRESSION_POT) {
        env[DICE_POT] = part;
    }
    return !range_is_empty(part);
}

static bool assume_chain(IntervalAnalysis *analysis, DiceRange *env, int left, bool holds) {
    for (int right; (right = program_node(analysis->rules, left)->sibling) != NO_NODE;
         left = right) {
        const Expression *operand = program_node(analysis->rules, right);
        /* If a < b < c fails, nothing tells which of the two comparisons did. */
        if (operand->kind == EXPRESSION_LIST || (!holds && operand->sibling != NO_NODE)) {
            return true;
        }
        int relation = holds ? operand->relation : ANY_ORDER - operand->relation;
        int mirrored = (relation & ORDER_EQUAL) | (relation & ORDER_LESS ? ORDER_GREATER : 0) |
                       (relation & ORDER_GREATER ? ORDER_LESS : 0);
        if (!assume_relation(analysis, env, left, relation, evaluate(analysis, env, right)) ||
            !assume_relation(analysis, env, right, mirrored, evaluate(analysis, env, left))) {
            return false;
        }
    }
    return true;
}

/* Narrows `env` to the games in which the condition holds, or fails. False if there are none. */
static bool assume(IntervalAnalysis *analysis, DiceRange *env, int condition, bool holds) {
    const Expression *self = program_node(analysis->rules, condition);
    if (self->kind == EXPRESSION_NOT) {
        return assume(analysis, env, self->operand, !holds);
    }
    if (self->kind == EXPRESSION_AND || self->kind == EXPRESSION_OR) {
        /* Only an `and` that holds, or an `or` that fails, tells about both sides. */
        return holds != (self->kind == EXPRESSION_AND) ||
               (assume(analysis, env, self->operand, holds) &&
                assume(analysis, env, program_node(analysis->rules, self->operand)->sibling,
                       holds));
    }
    int relation_to_0 = holds ? ORDER_LESS | ORDER_GREATER : ORDER_EQUAL;
    return self->kind == EXPRESSION_COMPARE
               ? assume_chain(analysis, env, self->operand, holds)
               : assume_relation(analysis, env, condition, relation_to_0, range_of(0));
}

bool dice_takes_pot(const DiceRules *rules, const Statement *statement) {
    return statement->kind == STATEMENT_WIN ||
           (statement->kind == STATEMENT_PAY && dice_is_pot(rules, statement->value) &&
            dice_is_pot(rules, statement->payer) && !dice_is_pot(rules, statement->payee));
}

static bool extend(IntervalAnalysis *analysis, DiceRange *range, DiceRange more) {
    bool grows = range_extend(range, more);
    analysis->changed |= grows;
    return grows;
}

/* Widening with thresholds. A range that grows in each round of a loop would never reach a fixed
 * point. So its end jumps to the next constant in the rules, where a condition may stop it, and
 * after many jumps to infinity. A lower end is mirrored: its `sign` is -1. */
static double widen(IntervalAnalysis *analysis, int loop, double end, double sign) {
    const DiceRules *rules = analysis->rules;
    double next = end <= 0 ? 0 : INFINITY;
    for (size_t i = 0; i < rules->expressions.count; i++) {
        const Expression *number = &rules->expressions.items[i];
        double value = sign * (double)number->value;
        next = number->kind == EXPRESSION_CONSTANT && value >= end ? MIN(next, value) : next;
    }
    analysis->steps += (int64_t)rules->expressions.count;
    return analysis->widenings[loop] >= MAX_WIDENINGS ? INFINITY : isfinite(next) ? next : end;
}

/* Passes `env` on to the statement `to`. A jump backward closes a loop, and widens. */
static void flow(IntervalAnalysis *analysis, const DiceRange *env, int from, int to) {
    DiceRange *row = &analysis->envs[(size_t)to * analysis->env_size];
    bool widened = false;
    analysis->result->visits[from].passed |= to == analysis->rules->statements.items[from].next;
    for (size_t i = 0; i < analysis->env_size; i++) {
        DiceRange old = row[i];
        if (extend(analysis, &row[i], env[i]) && to <= from && !range_is_empty(old)) {
            row[i].low = row[i].low < old.low ? -widen(analysis, to, -row[i].low, -1) : old.low;
            row[i].high = row[i].high > old.high ? widen(analysis, to, row[i].high, 1) : old.high;
            widened = true;
        }
    }
    analysis->widenings[to] += widened;
    analysis->steps += (int64_t)analysis->env_size;
}

/* The coins of all parties add up to 0, so the others limit each one. False if none fit. */
static bool balance(DiceRange *coins, int players) {
    coins[DICE_POT] = range_meet(coins[DICE_POT], (DiceRange){0, INFINITY});
    for (int party = 0; party <= players; party++) {
        DiceRange others = range_of(0);
        for (int other = 0; other <= players; other++) {
            others = other == party ? others : range_add(others, coins[other]);
        }
        coins[party] = range_meet(coins[party], range_negate(others));
    }
    return !range_is_empty(coins[players]);
}

static void end_game(IntervalAnalysis *analysis, DiceRange *env) {
    const DiceRules *rules = analysis->rules;
    env[DICE_POT] = range_of(0);
    if (!balance(env, rules->players)) {
        return;
    }
    for (int player = DICE_A; player <= rules->players; player++) {
        extend(analysis, &analysis->result->gains[player], env[player]);
    }
    for (int i = 0; i < rules->shown_count; i++) {
        extend(analysis, &analysis->result->shown[i], env[FIRST_VARIABLE + rules->shown[i]]);
    }
}

/* The DiceParty values that a payer or payee may have. */
static DiceRange parties(IntervalAnalysis *analysis, const DiceRange *env, int who) {
    if (who == NO_NODE || dice_is_pot(analysis->rules, who)) {
        return range_of(DICE_POT);
    }
    return range_meet(evaluate(analysis, env, who), (DiceRange){DICE_A, analysis->rules->players});
}

/* Tries each pair of parties that the statement may name. */
static void pay(IntervalAnalysis *analysis, int at, const DiceRange *env, DiceRange amount) {
    const Statement *statement = &analysis->rules->statements.items[at];
    DiceRange payers = parties(analysis, env, statement->payer);
    DiceRange payees = parties(analysis, env, statement->payee);
    int players = analysis->rules->players;
    for (int pair = 0; pair < (players + 1) * (players + 1); pair++) {
        int payer = pair / (players + 1);
        int payee = pair % (players + 1);
        if (!range_contains(payers, payer) || !range_contains(payees, payee)) {
            continue;
        }
        DiceRange after[MAX_ENV_SIZE] = {0};
        memcpy(after, env, analysis->env_size * sizeof *after);
        if (statement->kind == STATEMENT_WIN && analysis->rules->win_pays_one) {
            for (int player = DICE_A; player <= players; player++) {
                after[player] =
                    range_of(analysis->rules->scale * (player == payee ? players - 1 : -1));
            }
        } else if (dice_takes_pot(analysis->rules, statement)) {
            after[DICE_POT] = range_of(0);
            after[payee] = range_add(env[payee], env[DICE_POT]);
        } else if (payer != payee) {
            after[payer] = range_add(env[payer], range_negate(amount));
            after[payee] = range_add(env[payee], amount);
            analysis->result->may_pay |= range_magnitude(amount) > 0;
        }
        bool possible = balance(after, players);
        if (possible && statement->kind == STATEMENT_WIN) {
            end_game(analysis, after);
            analysis->result->wins[at].with_pot |= env[DICE_POT].high > 0;
            analysis->result->wins[at].with_gain |= after[payee].high > 0;
        } else if (possible) {
            flow(analysis, after, at, statement->next);
        }
    }
}

DiceRange dice_face_range(const DiceRules *rules, const DiceRange *ranges, const Statement *roll) {
    if (!dice_is_mixed(rules, roll)) {
        return faces_of(&rules->dice.items[roll->die], RANGE_ALL);
    }
    DiceRange faces = RANGE_EMPTY;
    FOR_EACH_SIBLING(at, rules, dice_first_part(rules, roll)) {
        const Expression *part = program_node(rules, at);
        if (part->kind == EXPRESSION_DICE) {
            int sides = program_node(rules, part->operand)->sibling;
            range_extend(&faces, faces_of(&rules->dice.items[part->value],
                                          sides == NO_NODE ? RANGE_ALL : ranges[sides]));
        }
    }
    return faces;
}

/* Notes which dice a variable is given, and returns their sum. A plain number counts as one die. */
static DiceRange assign(IntervalAnalysis *analysis, const Statement *statement, DiceRange value) {
    const DiceRules *rules = analysis->rules;
    bool is_roll = statement->kind == STATEMENT_ROLL;
    bool is_mixed = is_roll && dice_is_mixed(rules, statement);
    DiceRange faces =
        is_roll ? dice_face_range(rules, analysis->result->expressions, statement) : value;
    DiceRange count = is_mixed ? range_of(0) : is_roll ? value : range_of(1);
    FOR_EACH_SIBLING(at, rules, dice_first_part(rules, statement)) {
        const Expression *part = program_node(rules, at);
        if (part->kind == EXPRESSION_DICE) {
            count = range_add(count, analysis->result->expressions[part->operand]);
        }
    }
    extend(analysis, &analysis->counts[statement->variable], dice_in_a_roll(count));
    extend(analysis, &analysis->faces[statement->variable], faces);
    return is_mixed ? value : range_multiply(dice_in_a_roll(count), faces);
}

/* The same for a list. Its items may be made from its items, so their range is widened. */
static DiceRange assign_list(IntervalAnalysis *analysis, int at, const DiceRange *env,
                             DiceRange new_item) {
    const DiceRules *rules = analysis->rules;
    const Statement *statement = &rules->statements.items[at];
    const Expression *list = program_node(rules, statement->value);
    DiceRange items = RANGE_EMPTY;
    DiceRange count = range_of(program_count_operands(rules, list));
    if (list->kind == EXPRESSION_LIST) {
        FOR_EACH_OPERAND(item, rules, list) {
            items = range_join(items, evaluate(analysis, env, item));
        }
    } else {
        int64_t old = program_node(rules, list->operand)->value;
        bool adds = list->kind == EXPRESSION_APPEND || list->kind == EXPRESSION_REPLACE;
        items = range_join(analysis->faces[old], adds ? new_item : RANGE_EMPTY);
        count =
            list->kind == EXPRESSION_APPEND ? (DiceRange){1, DICE_MAX_DICE} : analysis->counts[old];
    }
    extend(analysis, &analysis->counts[statement->variable], count);
    if (extend(analysis, &analysis->faces[statement->variable], items) &&
        ++analysis->widenings[at] >= MAX_WIDENINGS) {
        analysis->faces[statement->variable] = RANGE_ALL;
    }
    return range_is_empty(items) ? range_of(0) : range_multiply(count, items);
}

/* The transfer function: carries the environment before a statement to those that follow it. */
static void transfer(IntervalAnalysis *analysis, int at) {
    const Statement *statement = &analysis->rules->statements.items[at];
    const DiceRange *before = &analysis->envs[(size_t)at * analysis->env_size];
    DiceRange env[MAX_ENV_SIZE] = {0};
    memcpy(env, before, analysis->env_size * sizeof *env);
    analysis->result->visits[at].reached = true;
    bool has_value = statement->value != NO_NODE;
    DiceRange value = has_value ? evaluate(analysis, env, statement->value) : range_of(1);
    switch (statement->kind) {
    case STATEMENT_ASSIGN:
    case STATEMENT_ROLL:
        env[FIRST_VARIABLE + statement->variable] = assign(analysis, statement, value);
        flow(analysis, env, at, statement->next);
        break;
    case STATEMENT_SET_LIST:
        env[FIRST_VARIABLE + statement->variable] = assign_list(analysis, at, env, value);
        flow(analysis, env, at, statement->next);
        break;
    case STATEMENT_PAY:
    case STATEMENT_WIN:
        pay(analysis, at, env, value);
        break;
    case STATEMENT_STOP:
        end_game(analysis, env);
        break;
    default: /* a loop, a branch, or a jump */
        if (!has_value || assume(analysis, env, statement->value, true)) {
            flow(analysis, env, at, statement->when_true);
        }
        memcpy(env, before, analysis->env_size * sizeof *env);
        if (has_value && assume(analysis, env, statement->value, false)) {
            flow(analysis, env, at, statement->next);
        }
    }
}

static void set_all(DiceRange *ranges, size_t count, DiceRange range) {
    for (size_t i = 0; i < count; i++) {
        ranges[i] = range;
    }
}

static void clear(IntervalAnalysis *analysis) {
    size_t count = analysis->rules->statements.count;
    set_all(analysis->result->shown, DICE_MAX_SHOWN, RANGE_EMPTY);
    set_all(analysis->envs, count * analysis->env_size, RANGE_EMPTY);
    memset(analysis->widenings, 0, count * sizeof *analysis->widenings);
}

/* If that takes too many steps, nothing is known. */
static void iterate_to_fixed_point(IntervalAnalysis *analysis) {
    const DiceRules *rules = analysis->rules;
    do {
        analysis->changed = false;
        for (size_t at = 0; at < rules->statements.count && analysis->steps < MAX_STEPS; at++) {
            if (!range_is_empty(analysis->envs[at * analysis->env_size + DICE_POT])) {
                transfer(analysis, (int)at);
            }
        }
    } while (analysis->changed);
    if (analysis->steps >= MAX_STEPS) {
        set_all(analysis->result->expressions, rules->expressions.count, RANGE_ALL);
        set_all(analysis->result->gains, DICE_PARTIES, RANGE_ALL);
        set_all(analysis->result->shown, DICE_MAX_SHOWN, RANGE_ALL);
        for (size_t at = 0; at < rules->statements.count; at++) {
            analysis->result->may_pay |= rules->statements.items[at].kind == STATEMENT_PAY;
            analysis->result->visits[at] = (DiceVisit){true, true};
            analysis->result->wins[at] = (DiceWin){true, true};
        }
    }
}

static void start_at_top(IntervalAnalysis *analysis) {
    clear(analysis);
    set_all(analysis->result->gains, DICE_PARTIES, RANGE_EMPTY);
    set_all(analysis->result->expressions, analysis->rules->expressions.count, RANGE_EMPTY);
    set_all(analysis->faces, PROGRAM_MAX_NAMES, RANGE_EMPTY);
    set_all(analysis->envs, (size_t)analysis->rules->players + 1, range_of(0));
    iterate_to_fixed_point(analysis);
}

/* It keeps the faces that all games together may throw. */
static void start_again(IntervalAnalysis *analysis, const DiceRange *starts) {
    size_t variables = analysis->rules->variables.count;
    clear(analysis);
    for (size_t at = 0; at < analysis->rules->statements.count; at++) {
        DiceRange *env = &analysis->envs[at * analysis->env_size];
        if (!range_is_empty(starts[at * variables])) {
            set_all(env, FIRST_VARIABLE, RANGE_ALL);
            memcpy(env + FIRST_VARIABLE, &starts[at * variables], variables * sizeof *env);
        }
    }
    iterate_to_fixed_point(analysis);
}

bool dice_intervals_find(DiceIntervals *intervals, const DiceRules *rules, Error *error) {
    return dice_intervals_find_ahead(intervals, rules, NULL, error);
}

bool dice_intervals_find_ahead(DiceIntervals *intervals, const DiceRules *rules,
                               const DiceRange *starts, Error *error) {
    size_t count = rules->statements.count;
    *intervals =
        (DiceIntervals){.expressions = calloc(rules->expressions.count + 1, sizeof(DiceRange)),
                        .visits = calloc(count, sizeof(DiceVisit)),
                        .wins = calloc(count, sizeof(DiceWin))};
    IntervalAnalysis analysis = {rules, intervals,
                                 .env_size = FIRST_VARIABLE + rules->variables.count};
    analysis.envs = calloc(count * analysis.env_size, sizeof(DiceRange));
    analysis.widenings = calloc(count, sizeof(int));
    bool ok = intervals->expressions && intervals->visits && intervals->wins && analysis.envs &&
              analysis.widenings;
    if (ok) {
        start_at_top(&analysis);
    }
    if (ok && starts) {
        start_again(&analysis, starts);
    }
    for (DiceRange *gain = intervals->gains; gain < intervals->gains + DICE_PARTIES; gain++) {
        *gain = range_is_empty(*gain) ? RANGE_ALL : *gain;
    }
    free(analysis.envs);
    free(analysis.widenings);
    return ok || FAIL_NO_MEMORY(error);
}

void dice_intervals_free(DiceIntervals *intervals) {
    free(intervals->expressions);
    free(intervals->visits);
    free(intervals->wins);
    *intervals = (DiceIntervals){0};
}
