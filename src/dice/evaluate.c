#include "dice/evaluate.h"

#include <inttypes.h>

int64_t dice_scope_fail(DiceScope *scope, DicePlace place, const char *id, ...) {
    if (!scope->failed) {
        va_list arguments;
        va_start(arguments, id);
        *scope->error = (Error){.kind = ERROR_INPUT};
        message_append_list(&scope->error->message, id, arguments);
        va_end(arguments);
        dice_locate(scope->error, scope->rules, place);
        scope->failed = true;
    }
    return 0;
}

int64_t dice_scope_overflow(DiceScope *scope, DicePlace place) {
    scope->overflowed |= !scope->failed;
    return dice_scope_fail(scope, place, "overflow; a result must fit in 64 bits");
}

int64_t dice_calculate(DiceScope *scope, DicePlace place, DiceExpressionKind kind, int64_t left,
                       int64_t right) {
    int64_t result = 0;
    bool overflow = false;
    if (kind == EXPRESSION_ADD) {
        overflow = __builtin_add_overflow(left, right, &result);
    } else if (kind == EXPRESSION_SUBTRACT) {
        overflow = __builtin_sub_overflow(left, right, &result);
    } else if (kind == EXPRESSION_MULTIPLY) {
        overflow = __builtin_mul_overflow(left, right, &result);
    } else if (right == 0) {
        return dice_scope_fail(scope, place, "division by zero; test the divisor first");
    } else if (right == -1) {
        /* A case of its own, because INT64_MIN / -1 crashes the program. */
        overflow = kind == EXPRESSION_DIVIDE && __builtin_mul_overflow(left, right, &result);
    } else {
        /* The language rounds down. C rounds toward 0, which is upward for a negative quotient. */
        bool rounded_up = left % right != 0 && (left < 0) != (right < 0);
        result = kind == EXPRESSION_DIVIDE ? left / right - rounded_up
                                           : left % right + (rounded_up ? right : 0);
    }
    return overflow ? dice_scope_overflow(scope, place) : result;
}

static int64_t evaluate_node(DiceScope *scope, const DiceExpression *self);

/* Most nodes are numbers and variables, and a call would cost more than reading them. */
static inline int64_t evaluate(DiceScope *scope, int expression) {
    const DiceExpression *self = dice_node(scope->rules, expression);
    if (self->kind == EXPRESSION_CONSTANT) {
        return self->value;
    }
    if (self->kind == EXPRESSION_VARIABLE && scope->variables[self->value].count != DICE_NONE) {
        return scope->variables[self->value].sum;
    }
    return evaluate_node(scope, self);
}

static inline int64_t evaluate_second(DiceScope *scope, const DiceExpression *self) {
    return evaluate(scope, dice_node(scope->rules, self->operand)->sibling);
}

/* NULL after a failure. */
static const DiceValue *read_variable(DiceScope *scope, const DiceExpression *read) {
    const DiceValue *value = &scope->variables[read->value];
    if (value->count == DICE_NONE) {
        dice_scope_fail(scope, read->place,
                        "'%s' is read before it has a value; give it one on every way to this line",
                        scope->rules->variables.items[read->value].text);
        return NULL;
    }
    return value;
}

static int count_faces(const DiceValue *roll, int64_t face) {
    int count = 0;
    for (int i = 0; i < roll->count; i++) {
        count += roll->faces[i] == face;
    }
    return count;
}

static int largest_group(const DiceValue *roll) {
    int largest = 0;
    for (int i = 0; i + largest < roll->count; i++) {
        int size = count_faces(roll, roll->faces[i]);
        largest = MAX(largest, size);
    }
    return largest;
}

static int64_t kth_highest(const DiceValue *roll, int64_t k) {
    DiceValue sorted;
    sorted.count = 0;
    for (int i = 0; i < roll->count; i++) {
        dice_insert_face(&sorted, roll->faces[i]);
    }
    return sorted.faces[k - 1];
}

static int64_t inspect_roll(DiceScope *scope, const DiceExpression *call) {
    const DiceValue *roll = read_variable(scope, dice_node(scope->rules, call->operand));
    if (!roll) {
        return 0;
    }
    if (call->kind == EXPRESSION_SUM) {
        return roll->sum;
    }
    if (call->kind == EXPRESSION_MOST) {
        return largest_group(roll);
    }
    int64_t argument = evaluate_second(scope, call);
    if (call->kind == EXPRESSION_COUNT) {
        return count_faces(roll, argument);
    }
    if (argument < 1 || argument > roll->count) {
        return dice_scope_fail(scope, call->place,
                               "'high' asks for die %" PRId64 " of a roll of %d; the highest is 1",
                               argument, roll->count);
    }
    return kth_highest(roll, argument);
}

static bool is_in_list(DiceScope *scope, int64_t value, const DiceExpression *list) {
    for (int at = list->operand; at != DICE_NONE; at = dice_node(scope->rules, at)->sibling) {
        if (evaluate(scope, at) == value) {
            return true;
        }
    }
    return false;
}

static bool chain_holds(DiceScope *scope, int first) {
    int64_t left = evaluate(scope, first);
    for (int at = dice_node(scope->rules, first)->sibling; at != DICE_NONE;
         at = dice_node(scope->rules, at)->sibling) {
        const DiceExpression *operand = dice_node(scope->rules, at);
        if (operand->kind == EXPRESSION_LIST) {
            return is_in_list(scope, left, operand) == (operand->relation == DICE_EQUAL);
        }
        int64_t right = evaluate(scope, at);
        int order = left < right ? DICE_LESS : left > right ? DICE_GREATER : DICE_EQUAL;
        if (!(operand->relation & order)) {
            return false;
        }
        left = right;
    }
    return true;
}

static int64_t extreme(DiceScope *scope, const DiceExpression *call) {
    int64_t best = call->kind == EXPRESSION_MIN ? INT64_MAX : INT64_MIN;
    for (int at = call->operand; at != DICE_NONE; at = dice_node(scope->rules, at)->sibling) {
        int64_t value = evaluate(scope, at);
        best = call->kind == EXPRESSION_MIN ? MIN(best, value) : MAX(best, value);
    }
    return best;
}

static DiceParty evaluate_player(DiceScope *scope, int expression) {
    int64_t value = evaluate(scope, expression);
    if (value != DICE_A && value != DICE_B) {
        dice_scope_fail(scope, dice_node(scope->rules, expression)->place,
                        "this gives %" PRId64 ", but must give a player, A or B", value);
    }
    return value == DICE_B ? DICE_B : DICE_A;
}

DiceParty dice_evaluate_party(DiceScope *scope, int expression) {
    return dice_is_pot(scope->rules, expression) ? DICE_POT : evaluate_player(scope, expression);
}

static int64_t divide(DiceScope *scope, const DiceExpression *self) {
    int64_t left = evaluate(scope, self->operand);
    int64_t right = evaluate_second(scope, self);
    if (scope->divisions) {
        DiceDivision *seen = &scope->divisions[self - scope->rules->expressions.items];
        if (dice_calculate(scope, self->place, EXPRESSION_REMAINDER, left, right) == 0) {
            seen->came_out_even = true;
        } else if (!seen->line && !scope->failed) {
            *seen = (DiceDivision){self->place.line, left, right, seen->came_out_even};
        }
    }
    return dice_calculate(scope, self->place, EXPRESSION_DIVIDE, left, right);
}

static int64_t evaluate_node(DiceScope *scope, const DiceExpression *self) {
    switch (self->kind) {
    case EXPRESSION_CONSTANT:
        return self->value;
    case EXPRESSION_VARIABLE: {
        const DiceValue *value = read_variable(scope, self);
        return value ? value->sum : 0;
    }
    case EXPRESSION_POT:
        return scope->pot;
    case EXPRESSION_NEGATE:
    case EXPRESSION_ABS: {
        int64_t value = evaluate(scope, self->operand);
        bool negates = self->kind == EXPRESSION_NEGATE || value < 0;
        return negates ? dice_calculate(scope, self->place, EXPRESSION_SUBTRACT, 0, value) : value;
    }
    case EXPRESSION_DIVIDE:
        return divide(scope, self);
    case EXPRESSION_ADD:
    case EXPRESSION_SUBTRACT:
    case EXPRESSION_MULTIPLY:
    case EXPRESSION_REMAINDER: {
        int64_t left = evaluate(scope, self->operand);
        return dice_calculate(scope, self->place, self->kind, left, evaluate_second(scope, self));
    }
    case EXPRESSION_NOT:
        return !evaluate(scope, self->operand);
    case EXPRESSION_AND:
        return evaluate(scope, self->operand) && evaluate_second(scope, self);
    case EXPRESSION_OR:
        return evaluate(scope, self->operand) || evaluate_second(scope, self);
    case EXPRESSION_COMPARE:
        return chain_holds(scope, self->operand);
    case EXPRESSION_MIN:
    case EXPRESSION_MAX:
        return extreme(scope, self);
    case EXPRESSION_OTHER:
        return evaluate_player(scope, self->operand) == DICE_A ? DICE_B : DICE_A;
    case EXPRESSION_SUM:
    case EXPRESSION_COUNT:
    case EXPRESSION_HIGH:
    case EXPRESSION_MOST:
        return inspect_roll(scope, self);
    case EXPRESSION_LIST: /* chain_holds goes through it */
        break;
    }
    return 0;
}

int64_t dice_evaluate(DiceScope *scope, int expression) {
    return evaluate(scope, expression);
}
