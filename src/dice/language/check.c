/* What is checked once the whole file is parsed: that variables are assigned before they are read,
 * and how many rounds the loops can afford. A variable that is assigned on some paths only is left
 * to the running game, because the other paths may be impossible. */
#include "dice/language/parser.h"

#include "base/suggest.h"
#include "base/text.h"

#include <string.h>

typedef struct Checker {
    const DiceRules *rules;
    Error *error;
    int first_set[DICE_MAX_NAMES]; /* the first statement that assigns each variable */
    bool rolled[DICE_MAX_NAMES];
} Checker;

int dice_outermost_loop(const DiceRules *rules, int statement) {
    while (rules->statements.items[statement].loop != DICE_NONE) {
        statement = rules->statements.items[statement].loop;
    }
    return statement;
}

static bool may_have_value(const Checker *checker, int statement, size_t variable) {
    const DiceRules *rules = checker->rules;
    int set = checker->first_set[variable];
    return set != DICE_NONE &&
           (set < statement ||
            (rules->statements.items[statement].loop != DICE_NONE &&
             dice_outermost_loop(rules, set) == dice_outermost_loop(rules, statement)));
}

/* The next letters after A and B. */
static bool is_further_player(const char *name) {
    return name[0] >= 'C' && name[0] <= 'F' && !name[1];
}

/* Suggests only names that would be valid here. */
static bool refuse_unknown(const Checker *checker, int statement, const DiceExpression *read) {
    const DiceRules *rules = checker->rules;
    const DiceStatement *line = &rules->statements.items[statement];
    const char *name = rules->variables.items[read->value].text;
    Suggestion suggestion = {.typed = name};
    if (is_plain_die(name)) {
        return refuse_die_as_value(rules, read->place, checker->error);
    }
    for (size_t i = 0; i < rules->dice.count; i++) {
        if (strcmp(rules->dice.items[i].name.text, name) == 0) {
            return refuse_die_as_value(rules, read->place, checker->error);
        }
    }
    if (text_same(name, "true") || text_same(name, "false")) {
        return DICE_FAIL(checker->error, rules, read->place,
                         "unknown name '%s'; write 1 for true and 0 for false", name);
    }
    for (size_t i = 0; i < rules->variables.count; i++) {
        if (may_have_value(checker, statement, i) && checker->first_set[i] != statement) {
            suggestion_offer(&suggestion, rules->variables.items[i].text);
        }
    }
    for (size_t i = 0; i < rules->params.count; i++) {
        suggestion_offer(&suggestion, rules->params.items[i].name.text);
    }
    suggestion_offer(&suggestion, "A");
    suggestion_offer(&suggestion, "B");
    suggestion_offer(&suggestion, "pot");
    int at = (int)(read - rules->expressions.items);
    bool is_party = at == line->payer || at == line->payee;
    bool is_near = suggestion.nearest[0] != 0;
    if (is_party ? !is_near || is_further_player(name) : !is_near && is_further_player(name)) {
        return DICE_FAIL(
            checker->error, rules, read->place,
            is_further_player(name)
                ? N_("'%s' would be a third player; a game has only the players A and B")
                : N_("'%s' is no player; a game has only the players A and B, and the pot"),
            name);
    }
    return DICE_FAIL(checker->error, rules, read->place,
                     is_near ? N_("unknown name '%s'; %p")
                             : N_("unknown name '%s'; give it a value above this line, or %p"),
                     name, suggestion_advice(&suggestion));
}

static bool check_read(const Checker *checker, int statement, const DiceExpression *read) {
    const DiceRules *rules = checker->rules;
    if (checker->first_set[read->value] == DICE_NONE) {
        return refuse_unknown(checker, statement, read);
    }
    return may_have_value(checker, statement, (size_t)read->value) ||
           DICE_FAIL(checker->error, rules, read->place,
                     "'%s' is read before it has a value; give it one above this line",
                     rules->variables.items[read->value].text);
}

/* Checks an expression and the siblings after it. */
static bool check_expressions(const Checker *checker, int statement, int first) {
    const DiceRules *rules = checker->rules;
    for (int at = first; at != DICE_NONE; at = rules->expressions.items[at].sibling) {
        const DiceExpression *expression = &rules->expressions.items[at];
        if ((expression->kind == EXPRESSION_VARIABLE &&
             !check_read(checker, statement, expression)) ||
            !check_expressions(checker, statement, expression->operand)) {
            return false;
        }
        if (expression->kind >= EXPRESSION_SUM) {
            const DiceExpression *roll = &rules->expressions.items[expression->operand];
            if (!checker->rolled[roll->value]) {
                return DICE_FAIL(checker->error, rules, roll->place,
                                 "'%s' is never rolled; name a variable that 'roll' fills",
                                 rules->variables.items[roll->value].text);
            }
        }
    }
    return true;
}

bool dice_rules_check(const DiceRules *rules, Error *error) {
    Checker checker = {.rules = rules, .error = error};
    for (size_t i = 0; i < DICE_MAX_NAMES; i++) {
        checker.first_set[i] = DICE_NONE;
    }
    int count = (int)rules->statements.count;
    for (int i = count - 1; i >= 0; i--) {
        const DiceStatement *statement = &rules->statements.items[i];
        if (statement->variable != DICE_NONE) {
            checker.first_set[statement->variable] = i;
            checker.rolled[statement->variable] |= statement->kind == STATEMENT_ROLL;
        }
    }
    for (int i = 0; i < count; i++) {
        const DiceStatement *statement = &rules->statements.items[i];
        if (!check_expressions(&checker, i, statement->value) ||
            !check_expressions(&checker, i, statement->payer) ||
            !check_expressions(&checker, i, statement->payee)) {
            return false;
        }
    }
    return true;
}

/* The most dice that a roll with this count may throw. */
static int64_t max_dice(const DiceRules *rules, int count) {
    if (count == DICE_NONE) {
        return 1;
    }
    const DiceExpression *self = dice_node(rules, count);
    int64_t largest = self->kind == EXPRESSION_CONSTANT ? self->value : DICE_MAX_DICE;
    for (int at = self->operand; self->kind == EXPRESSION_MIN && at != DICE_NONE;
         at = dice_node(rules, at)->sibling) {
        int64_t limit = max_dice(rules, at);
        largest = MIN(largest, limit);
    }
    return CLAMP(largest, 0, DICE_MAX_DICE);
}

/* The cost of an expression and its later siblings. `dice` is each variable's largest roll. */
static int64_t steps_of(const DiceRules *rules, const int64_t *dice, int first) {
    int64_t steps = 0;
    for (int at = first; at != DICE_NONE; at = dice_node(rules, at)->sibling) {
        const DiceExpression *self = dice_node(rules, at);
        steps += 1 + steps_of(rules, dice, self->operand);
        if (self->kind > EXPRESSION_SUM) {
            /* `high` and `most` compare each die with each, and a comparison is a small step. */
            int64_t count = dice[dice_node(rules, self->operand)->value];
            steps += (self->kind == EXPRESSION_COUNT ? count : count * count) / 4;
        }
    }
    return steps;
}

/* A game that does not end is stopped after a number of rounds. So that this takes seconds however
 * much a round does, costly loops get fewer. */
int64_t dice_rules_max_rounds(const DiceRules *rules) {
    int64_t dice[DICE_MAX_NAMES] = {0};
    int64_t steps = 0;
    for (size_t i = 0; i < rules->statements.count; i++) {
        const DiceStatement *statement = &rules->statements.items[i];
        if (statement->kind == STATEMENT_ROLL) {
            int64_t count = max_dice(rules, statement->value);
            dice[statement->variable] = MAX(dice[statement->variable], count);
            steps += statement->loop == DICE_NONE ? 0 : 2 * count;
        }
    }
    for (size_t i = 0; i < rules->statements.count; i++) {
        const DiceStatement *statement = &rules->statements.items[i];
        if (statement->loop != DICE_NONE || statement->kind == STATEMENT_WHILE) {
            steps += 1 + steps_of(rules, dice, statement->value) +
                     steps_of(rules, dice, statement->payer) +
                     steps_of(rules, dice, statement->payee);
        }
    }
    int64_t rounds = DICE_MAX_ROUNDS;
    while (rounds > 1 && rounds * steps > DICE_MAX_LOOP_STEPS) {
        rounds /= 10;
    }
    return rounds;
}
