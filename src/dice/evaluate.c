#include "dice/evaluate.h"

#include "base/text.h"

#include <inttypes.h>

int64_t dice_scope_fail(DiceScope *scope, DicePlace place, const char *format, ...) {
    if (!scope->failed) {
        va_list arguments;
        va_start(arguments, format);
        *scope->error = (Error){.kind = ERROR_INPUT};
        message_append_list(&scope->error->message, format, arguments);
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
        /* Apart, because the smallest number divided by -1 stops the processor. */
        overflow = kind == EXPRESSION_DIVIDE && __builtin_mul_overflow(left, right, &result);
    } else {
        /* C rounds toward 0, which is upward for a negative quotient. */
        bool rounded_up = left % right != 0 && (left < 0) != (right < 0);
        result = kind == EXPRESSION_DIVIDE ? left / right - rounded_up
                                           : left % right + (rounded_up ? right : 0);
    }
    return overflow ? dice_scope_overflow(scope, place) : result;
}

static const DiceExpression *node(const DiceScope *scope, int index) {
    return &scope->rules->expressions.items[index];
}

static int64_t evaluate_node(DiceScope *scope, const DiceExpression *self);

/* Most nodes are numbers and variables, and a call would cost more than reading them. */
static inline int64_t evaluate(DiceScope *scope, int expression) {
    const DiceExpression *self = node(scope, expression);
    if (self->kind == EXPRESSION_CONSTANT) {
        return self->value;
    }
    if (self->kind == EXPRESSION_VARIABLE && scope->variables[self->value].count != DICE_NONE) {
        return scope->variables[self->value].sum;
    }
    return evaluate_node(scope, self);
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

/* The k-th highest is the highest face that at least k dice reach. */
static int64_t kth_highest(const DiceValue *roll, int64_t k) {
    int sorted = 1;
    while (sorted < roll->count && roll->faces[sorted - 1] >= roll->faces[sorted]) {
        sorted++;
    }
    if (sorted == roll->count) {
        return roll->faces[k - 1]; /* as the solver's rolls always are */
    }
    int64_t best = INT64_MIN;
    for (int i = 0; i < roll->count; i++) {
        int reaching = 0;
        for (int j = 0; j < roll->count; j++) {
            reaching += roll->faces[j] >= roll->faces[i];
        }
        best = reaching >= k ? MAX(best, roll->faces[i]) : best;
    }
    return best;
}

static int64_t inspect_roll(DiceScope *scope, const DiceExpression *call) {
    const DiceExpression *name = node(scope, call->operand);
    const DiceValue *roll = read_variable(scope, name);
    if (!roll) {
        return 0;
    }
    if (call->kind == EXPRESSION_SUM) {
        return roll->sum;
    }
    if (call->kind == EXPRESSION_MOST) {
        return largest_group(roll);
    }
    int64_t argument = evaluate(scope, name->sibling);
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
    for (int at = list->operand; at != DICE_NONE; at = node(scope, at)->sibling) {
        if (evaluate(scope, at) == value) {
            return true;
        }
    }
    return false;
}

static bool chain_holds(DiceScope *scope, int first) {
    int64_t left = evaluate(scope, first);
    for (int at = node(scope, first)->sibling; at != DICE_NONE; at = node(scope, at)->sibling) {
        const DiceExpression *operand = node(scope, at);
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
    for (int at = call->operand; at != DICE_NONE; at = node(scope, at)->sibling) {
        int64_t value = evaluate(scope, at);
        best = call->kind == EXPRESSION_MIN ? MIN(best, value) : MAX(best, value);
    }
    return best;
}

static DiceParty evaluate_player(DiceScope *scope, int expression) {
    int64_t value = evaluate(scope, expression);
    if (value != DICE_A && value != DICE_B) {
        dice_scope_fail(scope, node(scope, expression)->place,
                        "this gives %" PRId64 ", but must give a player, A or B", value);
    }
    return value == DICE_B ? DICE_B : DICE_A;
}

DiceParty dice_evaluate_party(DiceScope *scope, int expression) {
    bool is_pot = node(scope, expression)->kind == EXPRESSION_POT;
    return is_pot ? DICE_POT : evaluate_player(scope, expression);
}

static int64_t evaluate_operator(DiceScope *scope, const DiceExpression *self) {
    int64_t first = evaluate(scope, self->operand);
    int second = node(scope, self->operand)->sibling;
    switch (self->kind) {
    case EXPRESSION_NOT:
        return !first;
    case EXPRESSION_AND:
        return first && evaluate(scope, second);
    case EXPRESSION_OR:
        return first || evaluate(scope, second);
    case EXPRESSION_NEGATE:
        return dice_calculate(scope, self->place, EXPRESSION_SUBTRACT, 0, first);
    case EXPRESSION_ABS:
        return dice_calculate(scope, self->place, EXPRESSION_MULTIPLY, first, first < 0 ? -1 : 1);
    default:
        return dice_calculate(scope, self->place, self->kind, first, evaluate(scope, second));
    }
}

static int64_t evaluate_node(DiceScope *scope, const DiceExpression *self) {
    switch (self->kind) {
    case EXPRESSION_VARIABLE: {
        const DiceValue *value = read_variable(scope, self);
        return value ? value->sum : 0;
    }
    case EXPRESSION_POT:
        return scope->pot;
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
    default:
        return evaluate_operator(scope, self);
    }
}

int64_t dice_evaluate(DiceScope *scope, int expression) {
    return evaluate(scope, expression);
}
