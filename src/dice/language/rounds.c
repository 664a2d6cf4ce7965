/* A game that does not end is stopped after a number of rounds. So that this takes seconds however
 * much a round does, costly loops get fewer. */
#include "dice/language/parser.h"

static const DiceExpression *node(const DiceRules *rules, int index) {
    return &rules->expressions.items[index];
}

/* The most dice that a roll with this count may throw. */
static int64_t most_dice(const DiceRules *rules, int count) {
    if (count == DICE_NONE) {
        return 1;
    }
    const DiceExpression *self = node(rules, count);
    int64_t most = self->kind == EXPRESSION_CONSTANT ? self->value : DICE_MAX_DICE;
    for (int at = self->operand; self->kind == EXPRESSION_MIN && at != DICE_NONE;
         at = node(rules, at)->sibling) {
        int64_t limit = most_dice(rules, at);
        most = MIN(most, limit);
    }
    return CLAMP(most, 0, DICE_MAX_DICE);
}

/* Of an expression and the siblings after it. `dice` is the largest roll in each variable. */
static int64_t steps_of(const DiceRules *rules, const int64_t *dice, int first) {
    int64_t steps = 0;
    for (int at = first; at != DICE_NONE; at = node(rules, at)->sibling) {
        const DiceExpression *self = node(rules, at);
        steps += 1 + steps_of(rules, dice, self->operand);
        if (self->kind > EXPRESSION_SUM) {
            /* `high` and `most` compare each die with each, and a comparison is a small step. */
            int64_t count = dice[node(rules, self->operand)->value];
            steps += (self->kind == EXPRESSION_COUNT ? count : count * count) / 4;
        }
    }
    return steps;
}

int64_t dice_rules_most_rounds(const DiceRules *rules) {
    int64_t dice[DICE_MAX_NAMES] = {0};
    int64_t steps = 0;
    for (size_t i = 0; i < rules->statements.count; i++) {
        const DiceStatement *statement = &rules->statements.items[i];
        if (statement->kind == STATEMENT_ROLL) {
            int64_t count = most_dice(rules, statement->value);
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
