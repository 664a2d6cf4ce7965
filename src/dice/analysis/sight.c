#include "dice/analysis/sight.h"

#include <string.h>

typedef struct Looker {
    DiceSight *sight;
    const DiceRules *rules;
    const DiceRange *ranges; /* of the expressions */
    double large_pot;
} Looker;

/* What one statement does, apart from the others. */
typedef struct Usage {
    DiceVariableSet read;
    int size;
    bool may_fail; /* other than by overflow */
} Usage;

static const DiceExpression *node(const Looker *looker, int index) {
    return &looker->rules->expressions.items[index];
}

static bool set_has(const DiceVariableSet *set, int variable) {
    return set->bits[variable / 64] >> (unsigned)variable % 64 & 1;
}

static void set_put(DiceVariableSet *set, int variable, bool member) {
    uint64_t bit = UINT64_C(1) << (unsigned)variable % 64;
    set->bits[variable / 64] = (set->bits[variable / 64] & ~bit) | (member ? bit : 0);
}

static void set_join(DiceVariableSet *set, const DiceVariableSet *more) {
    for (size_t i = 0; i < COUNT_OF(set->bits); i++) {
        set->bits[i] |= more->bits[i];
    }
}

/* The highest value of the expressions from `first` on, but for the one `left_out`. */
static double highest_rival(const Looker *looker, int first, int left_out) {
    double highest = 0;
    for (int at = first; at != DICE_NONE; at = node(looker, at)->sibling) {
        DiceExpressionKind kind = node(looker, at)->kind;
        double high = at == left_out           ? 0
                      : kind == EXPRESSION_POT ? INFINITY
                      : kind == EXPRESSION_LIST
                          ? highest_rival(looker, node(looker, at)->operand, DICE_NONE)
                          : looker->ranges[at].high;
        highest = MAX(highest, high);
    }
    return highest;
}

static void look_at_roll(Looker *looker, const DiceExpression *call) {
    const DiceExpression *roll = node(looker, call->operand);
    DiceView *view = &looker->sight->views[roll->value];
    if (call->kind == EXPRESSION_COUNT) {
        view->counted = range_join(view->counted, looker->ranges[roll->sibling]);
    } else if (call->kind == EXPRESSION_HIGH) {
        double place = looker->ranges[roll->sibling].high;
        view->highest = (int)CLAMP(place, view->highest, DICE_MAX_DICE);
    } else {
        view->highest = DICE_MAX_DICE;
    }
}

/* Whoever uses the value cannot tell apart those above `told_up_to`. */
static void look(Looker *looker, Usage *usage, int expression, double told_up_to) {
    const DiceExpression *self = node(looker, expression);
    DiceExpressionKind kind = self->kind;
    int first = self->operand;
    usage->size++;
    usage->may_fail |= kind == EXPRESSION_DIVIDE || kind == EXPRESSION_REMAINDER ||
                       kind == EXPRESSION_OTHER || kind == EXPRESSION_HIGH;
    if (kind == EXPRESSION_POT) {
        looker->large_pot = MAX(looker->large_pot, told_up_to + 1);
    } else if (kind == EXPRESSION_VARIABLE) {
        set_put(&usage->read, (int)self->value, true);
        looker->sight->views[self->value].sum = true;
    } else if (kind > EXPRESSION_SUM) {
        set_put(&usage->read, (int)node(looker, first)->value, true);
        look_at_roll(looker, self);
        first = node(looker, first)->sibling;
    }
    bool is_logic = kind == EXPRESSION_NOT || kind == EXPRESSION_AND || kind == EXPRESSION_OR;
    for (int at = first; at != DICE_NONE; at = node(looker, at)->sibling) {
        bool compares_pot = kind == EXPRESSION_COMPARE && node(looker, at)->kind == EXPRESSION_POT;
        look(looker, usage, at,
             compares_pot ? highest_rival(looker, first, at) : (is_logic ? 0 : INFINITY));
    }
}

static Usage look_at_statement(Looker *looker, const DiceStatement *statement) {
    Usage usage = {0};
    bool takes_pot = dice_takes_pot(looker->rules, statement);
    if (statement->value != DICE_NONE) {
        bool is_condition = statement->kind >= STATEMENT_WHILE;
        look(looker, &usage, statement->value, is_condition || takes_pot ? 0 : INFINITY);
    }
    if (statement->payer != DICE_NONE) {
        look(looker, &usage, statement->payer, takes_pot ? 0 : INFINITY);
    }
    if (statement->payee != DICE_NONE) {
        bool only_adds = !takes_pot && looker->ranges[statement->value].low >= 0;
        look(looker, &usage, statement->payee, only_adds ? 0 : INFINITY);
    }
    return usage;
}

/* Returns whether more has become live. */
static bool update_live(Looker *looker, int at, const Usage *usage, bool literal) {
    const DiceStatement *statement = &looker->rules->statements.items[at];
    DiceStatementSight *all = looker->sight->statements;
    DiceVariableSet live = {0};
    DiceVariableSet read = usage->read;
    if (statement->kind != STATEMENT_WIN && statement->kind != STATEMENT_STOP) {
        live = all[statement->next].live;
    }
    if (statement->kind >= STATEMENT_WHILE) {
        set_join(&live, &all[statement->when_true].live);
    }
    if (statement->variable != DICE_NONE) {
        all[at].idle = !literal && statement->kind == STATEMENT_ASSIGN && !usage->may_fail &&
                       set_has(&read, statement->variable) && !set_has(&live, statement->variable);
        set_put(&live, statement->variable, false);
    }
    if (all[at].idle) {
        set_put(&read, statement->variable, false);
    }
    set_join(&live, &read);
    bool grown = memcmp(&live, &all[at].live, sizeof live) != 0;
    all[at].live = live;
    return grown;
}

bool dice_sight_init(DiceSight *sight, const DiceRules *rules, const DiceSurvey *survey,
                     bool literal, Error *error) {
    int count = (int)rules->statements.count;
    *sight = (DiceSight){.statements = calloc((size_t)count, sizeof *sight->statements)};
    Usage *usages = calloc((size_t)count, sizeof *usages);
    if (!sight->statements || !usages) {
        free(usages);
        return FAIL_NO_MEMORY(error);
    }
    for (size_t i = 0; i < DICE_MAX_NAMES; i++) {
        sight->views[i].counted = RANGE_EMPTY;
    }
    Looker looker = {sight, rules, survey->expressions, 1};
    for (int at = 0; at < count; at++) {
        usages[at] = look_at_statement(&looker, &rules->statements.items[at]);
        sight->statements[at].size = usages[at].size;
    }
    sight->large_pot = literal || looker.large_pot > 0x1p52 ? INT64_MAX : (int64_t)looker.large_pot;
    for (bool grown = true; grown;) {
        grown = false;
        for (int at = count - 1; at >= 0; at--) {
            grown |= update_live(&looker, at, &usages[at], literal);
        }
    }
    free(usages);
    return true;
}

void dice_sight_free(DiceSight *sight) {
    free(sight->statements);
    sight->statements = NULL;
}
