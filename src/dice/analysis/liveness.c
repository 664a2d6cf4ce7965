/* Liveness analysis, a backward data-flow analysis as in any book on compilers: which variables the
 * rest of a game may still read. States that agree on those have the same future, so the solver
 * merges them (in a Markov chain this is called lumping). */
#include "dice/analysis/analysis.h"

#include <string.h>

typedef struct UseFinder {
    DiceLiveness *liveness;
    const DiceRules *rules;
    const DiceRange *ranges; /* of the expressions */
    bool keep_overflows;
    double large_pot;
} UseFinder;

/* What one statement reads. */
typedef struct Uses {
    DiceVariableSet read;
    int size;
    bool may_fail; /* other than by overflow */
} Uses;

static void set_join(DiceVariableSet *set, const DiceVariableSet *more) {
    for (size_t i = 0; i < COUNT_OF(set->bits); i++) {
        set->bits[i] |= more->bits[i];
    }
}

/* The highest value among `first` and its siblings, except for `left_out`. */
static double highest_other(const UseFinder *finder, int first, int left_out) {
    double highest = 0;
    FOR_EACH_SIBLING(at, finder->rules, first) {
        ExpressionKind kind = program_node(finder->rules, at)->kind;
        double high = at == left_out           ? 0
                      : kind == EXPRESSION_POT ? INFINITY
                      : kind == EXPRESSION_LIST
                          ? highest_other(finder, program_node(finder->rules, at)->operand, NO_NODE)
                          : finder->ranges[at].high;
        highest = MAX(highest, high);
    }
    return highest;
}

/* Values above `max_distinct` all have the same effect where this expression stands: in `pot > 5`,
 * for example, every pot above 5 does. That finds the large pot. */
static void find_uses(UseFinder *finder, Uses *uses, int expression, double max_distinct) {
    const Expression *self = program_node(finder->rules, expression);
    int first = self->operand;
    double in_operands = INFINITY; /* their `max_distinct` */
    uses->size++;
    switch (self->kind) {
    case EXPRESSION_POT:
        finder->large_pot = MAX(finder->large_pot, max_distinct + 1);
        break;
    case EXPRESSION_VARIABLE:
        dice_set_assign(&uses->read, (int)self->value, true);
        break;
    case EXPRESSION_HIGH:
    case EXPRESSION_LOW:
    case EXPRESSION_ITEM:
    case EXPRESSION_COPY:
    case EXPRESSION_APPEND:
    case EXPRESSION_REPLACE:
    case EXPRESSION_REMOVE:
    case EXPRESSION_DIVIDE:
    case EXPRESSION_REMAINDER:
    case EXPRESSION_POWER:
    case EXPRESSION_NEXT:
        uses->may_fail = true;
        break;
    case EXPRESSION_NOT:
    case EXPRESSION_AND:
    case EXPRESSION_OR:
        in_operands = 0;
        break;
    case EXPRESSION_CONSTANT:
    case EXPRESSION_NEGATE:
    case EXPRESSION_ADD:
    case EXPRESSION_SUBTRACT:
    case EXPRESSION_MULTIPLY:
    case EXPRESSION_COMPARE:
    case EXPRESSION_LIST:
    case EXPRESSION_MIN:
    case EXPRESSION_MAX:
    case EXPRESSION_ABS:
    case EXPRESSION_FACE:
    case EXPRESSION_MIX:
    case EXPRESSION_DICE:
    case EXPRESSION_SUM:
    case EXPRESSION_COUNT:
    case EXPRESSION_COUNT_IF:
    case EXPRESSION_MOST:
    case EXPRESSION_LENGTH:
    case EXPRESSION_HOST:
    case EXPRESSION_CALL:
        break;
    }
    FOR_EACH_SIBLING(at, finder->rules, first) {
        bool compares_pot = self->kind == EXPRESSION_COMPARE && dice_is_pot(finder->rules, at);
        find_uses(finder, uses, at, compares_pot ? highest_other(finder, first, at) : in_operands);
    }
}

static Uses uses_of(UseFinder *finder, const Statement *statement) {
    Uses uses = {0};
    bool takes_pot = dice_takes_pot(finder->rules, statement);
    if (statement->value != NO_NODE) {
        bool is_condition = statement->kind >= STATEMENT_WHILE;
        find_uses(finder, &uses, statement->value, is_condition || takes_pot ? 0 : INFINITY);
    }
    if (statement->payer != NO_NODE) {
        find_uses(finder, &uses, statement->payer, takes_pot ? 0 : INFINITY);
    }
    if (statement->payee != NO_NODE) {
        bool only_adds = !takes_pot && finder->ranges[statement->value].low >= 0;
        find_uses(finder, &uses, statement->payee, only_adds ? 0 : INFINITY);
    }
    for (int i = 0; dice_ends_game(statement) && i < finder->rules->shown_count; i++) {
        dice_set_assign(&uses.read, finder->rules->shown[i], true);
    }
    return uses;
}

/* The data-flow equation: live before = read + (live after - assigned). True if that has grown. */
static bool update_live(UseFinder *finder, int at, const Uses *uses) {
    const Statement *statement = &finder->rules->statements.items[at];
    DiceLivePoint *all = finder->liveness->statements;
    DiceVariableSet live = {0};
    DiceVariableSet read = uses->read;
    if (!dice_ends_game(statement)) {
        live = all[statement->next].live;
    }
    if (statement->kind >= STATEMENT_WHILE) {
        set_join(&live, &all[statement->when_true].live);
    }
    if (statement->variable != NO_NODE) {
        bool is_formula = finder->rules->variables.items[statement->variable].is_formula;
        bool is_update = !uses->may_fail && dice_set_has(&read, statement->variable);
        all[at].faint = !finder->keep_overflows && statement->kind == STATEMENT_ASSIGN &&
                        (is_formula || is_update) && !dice_set_has(&live, statement->variable);
        dice_set_assign(&live, statement->variable, false);
        if (all[at].faint) {
            read = is_formula ? (DiceVariableSet){0} : read;
            dice_set_assign(&read, statement->variable, false);
        }
    }
    set_join(&live, &read);
    bool grown = memcmp(&live, &all[at].live, sizeof live) != 0;
    all[at].live = live;
    return grown;
}

bool dice_liveness_init(DiceLiveness *liveness, const DiceRules *rules,
                        const DiceIntervals *intervals, bool keep_overflows, Error *error) {
    int count = (int)rules->statements.count;
    *liveness = (DiceLiveness){.statements = calloc((size_t)count, sizeof *liveness->statements)};
    Uses *all_uses = calloc((size_t)count, sizeof *all_uses);
    if (!liveness->statements || !all_uses) {
        free(all_uses);
        return FAIL_NO_MEMORY(error);
    }
    UseFinder finder = {liveness, rules, intervals->expressions, keep_overflows, .large_pot = 1};
    for (int at = 0; at < count; at++) {
        all_uses[at] = uses_of(&finder, &rules->statements.items[at]);
        liveness->statements[at].size = all_uses[at].size;
    }
    liveness->large_pot =
        keep_overflows || finder.large_pot > 0x1p52 ? INT64_MAX : (int64_t)finder.large_pot;
    for (bool grown = true; grown;) {
        grown = false;
        for (int at = count - 1; at >= 0; at--) {
            grown |= update_live(&finder, at, &all_uses[at]);
        }
    }
    free(all_uses);
    return dice_projections_find(liveness, rules, intervals->expressions, keep_overflows) ||
           FAIL_NO_MEMORY(error);
}

void dice_liveness_free(DiceLiveness *liveness) {
    ARRAY_FREE(&liveness->terms);
    ARRAY_FREE(&liveness->cuts);
    free(liveness->statements);
    liveness->statements = NULL;
}
