#include "language/evaluate.h"

#include "base/text.h"

#include <inttypes.h>
#include <string.h>

int64_t scope_fail(Scope *scope, Location place, const char *id, ...) {
    if (!scope->failed) {
        va_list arguments;
        va_start(arguments, id);
        *scope->error = (Error){.kind = ERROR_INPUT};
        message_append_list(&scope->error->message, id, arguments);
        va_end(arguments);
        program_locate(scope->error, scope->program, place);
        scope->failed = true;
    }
    return 0;
}

int64_t scope_overflow(Scope *scope, Location place) {
    scope->overflowed |= !scope->failed;
    return scope_fail(scope, place, "overflow; a result must fit in 64 bits");
}

int64_t scope_calculate(Scope *scope, Location place, ExpressionKind kind, int64_t left,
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
        return scope_fail(scope, place, "division by zero; test the divisor first");
    } else if (right == -1) {
        /* A case of its own, because INT64_MIN / -1 crashes the program. */
        overflow = kind == EXPRESSION_DIVIDE && __builtin_mul_overflow(left, right, &result);
    } else {
        /* The language rounds down. C rounds toward 0, which is upward for a negative quotient. */
        bool rounded_up = left % right != 0 && (left < 0) != (right < 0);
        result = kind == EXPRESSION_DIVIDE ? left / right - rounded_up
                                           : left % right + (rounded_up ? right : 0);
    }
    return overflow ? scope_overflow(scope, place) : result;
}

static inline int64_t evaluate_second(Scope *scope, const Expression *self) {
    return scope_value(scope, program_node(scope->program, self->operand)->sibling);
}

/* NULL after a failure. */
static const Value *read_variable(Scope *scope, const Expression *read) {
    const Value *value = scope_variable(scope, read);
    if (value->count == NO_NODE) {
        scope_fail(scope, read->place,
                   "'%s' is read before it has a value; give it one on every way to this line",
                   scope->program->variables.items[read->value].name.text);
        return NULL;
    }
    return value;
}

static int count_faces(const Value *roll, int64_t face) {
    int count = 0;
    for (int i = 0; i < roll->count; i++) {
        count += roll->faces[i] == face;
    }
    return count;
}

static int count_if(Scope *scope, const Value *roll, int condition) {
    int count = 0;
    for (int i = 0; i < roll->count; i++) {
        scope->face = roll->faces[i];
        count += scope_value(scope, condition) != 0;
    }
    return count;
}

static int largest_group(const Value *roll) {
    int largest = 0;
    for (int i = 0; i + largest < roll->count; i++) {
        int size = count_faces(roll, roll->faces[i]);
        largest = MAX(largest, size);
    }
    return largest;
}

static void sort_faces(const Value *roll, Value *sorted) {
    sorted->count = 0;
    for (int i = 0; i < roll->count; i++) {
        value_insert_face(sorted, roll->faces[i]);
    }
}

static int64_t kth_highest(const Value *roll, int64_t k) {
    /* The highest and the lowest are asked for most often, and need no sorting. */
    if (k == 1 || k == roll->count) {
        int64_t best = roll->faces[0];
        for (int i = 1; i < roll->count; i++) {
            best = k == 1 ? MAX(best, roll->faces[i]) : MIN(best, roll->faces[i]);
        }
        return best;
    }
    Value sorted;
    sort_faces(roll, &sorted);
    return sorted.faces[k - 1];
}

static const Variable *holder_of(const Scope *scope, const Expression *call) {
    return &scope->program->variables.items[program_node(scope->program, call->operand)->value];
}

static bool has_item(Scope *scope, const Expression *call, const Value *list, int64_t index) {
    return (index >= 1 && index <= list->count) ||
           scope_fail(scope, call->place,
                      "there is no item %" PRId64 " in '%s', which has %" PRId64 "; the first is 1",
                      index, holder_of(scope, call)->name.text, list->count);
}

static int64_t inspect_roll(Scope *scope, const Expression *call) {
    const Value *roll = read_variable(scope, program_node(scope->program, call->operand));
    if (!roll) {
        return 0;
    }
    if (call->kind == EXPRESSION_SUM) {
        return roll->sum;
    }
    if (call->kind == EXPRESSION_MOST) {
        return largest_group(roll);
    }
    if (call->kind == EXPRESSION_LENGTH) {
        return roll->count;
    }
    if (call->kind == EXPRESSION_COUNT_IF) {
        return count_if(scope, roll, program_node(scope->program, call->operand)->sibling);
    }
    int64_t argument = evaluate_second(scope, call);
    if (call->kind == EXPRESSION_COUNT) {
        return count_faces(roll, argument);
    }
    if (call->kind == EXPRESSION_ITEM) {
        /* The order in which dice were thrown means nothing, so a roll counts from its highest. */
        return !has_item(scope, call, roll, argument) ? 0
               : holder_of(scope, call)->is_list      ? roll->faces[argument - 1]
                                                      : kth_highest(roll, argument);
    }
    bool is_high = call->kind == EXPRESSION_HIGH;
    if (argument < 1 || argument > roll->count) {
        return scope_fail(
            scope, call->place,
            is_high ? N_("'high' asks for die %" PRId64 " of a roll of %d; the highest is 1")
                    : N_("'low' asks for die %" PRId64 " of a roll of %d; the lowest is 1"),
            argument, (int)roll->count);
    }
    return kth_highest(roll, is_high ? argument : roll->count + 1 - argument);
}

static bool is_in_list(Scope *scope, int64_t value, const Expression *list) {
    FOR_EACH_OPERAND(at, scope->program, list) {
        if (scope_value(scope, at) == value) {
            return true;
        }
    }
    return false;
}

static bool chain_holds(Scope *scope, int first) {
    int64_t left = scope_value(scope, first);
    FOR_EACH_SIBLING(at, scope->program, program_node(scope->program, first)->sibling) {
        const Expression *operand = program_node(scope->program, at);
        if (operand->kind == EXPRESSION_LIST) {
            return is_in_list(scope, left, operand) == (operand->relation == ORDER_EQUAL);
        }
        int64_t right = scope_value(scope, at);
        if (!(operand->relation & order_of(left, right))) {
            return false;
        }
        left = right;
    }
    return true;
}

static int64_t extreme(Scope *scope, const Expression *call) {
    int64_t best = call->kind == EXPRESSION_MIN ? INT64_MAX : INT64_MIN;
    FOR_EACH_OPERAND(at, scope->program, call) {
        int64_t value = scope_value(scope, at);
        best = call->kind == EXPRESSION_MIN ? MIN(best, value) : MAX(best, value);
    }
    return best;
}

static inline DiceParty evaluate_player(Scope *scope, int expression) {
    int64_t value = scope_value(scope, expression);
    int last = scope->program->players;
    if (value < DICE_A || value > last) {
        scope_fail(scope, program_node(scope->program, expression)->place,
                   last == DICE_B ? N_("this gives %" PRId64 ", but must give a player, A or %s")
                                  : N_("this gives %" PRId64 ", but must give a player, A to %s"),
                   value, dice_party_name((DiceParty)last));
        return DICE_A;
    }
    return (DiceParty)value;
}

DiceParty scope_evaluate_party(Scope *scope, int expression) {
    return dice_is_pot(scope->program, expression) ? DICE_POT : evaluate_player(scope, expression);
}

static int64_t divide(Scope *scope, const Expression *self) {
    int64_t left = scope_value(scope, self->operand);
    int64_t right = evaluate_second(scope, self);
    if (scope->divisions) {
        Division *seen = &scope->divisions[self - scope->program->expressions.items];
        if (scope_calculate(scope, self->place, EXPRESSION_REMAINDER, left, right) == 0) {
            seen->came_out_even = true;
        } else if (!seen->line && !scope->failed) {
            *seen =
                (Division){self->place.line, left, right, seen->came_out_even, MAX(self->value, 1)};
        }
    }
    return scope_calculate(scope, self->place, EXPRESSION_DIVIDE, left, right);
}

/* By repeated squaring. */
static int64_t power(Scope *scope, const Expression *self) {
    int64_t base = scope_value(scope, self->operand);
    int64_t exponent = evaluate_second(scope, self);
    if (exponent < 0) {
        return scope_fail(scope, self->place,
                          "a power needs an exponent of 0 or more, not %" PRId64, exponent);
    }
    int64_t result = 1;
    for (; exponent > 0; exponent /= 2) {
        if ((exponent % 2 && __builtin_mul_overflow(result, base, &result)) ||
            (exponent > 1 && __builtin_mul_overflow(base, base, &base))) {
            return scope_overflow(scope, self->place);
        }
    }
    return result;
}

int64_t scope_evaluate_node(Scope *scope, const Expression *self) {
    switch (self->kind) {
    case EXPRESSION_CONSTANT:
        return self->value;
    case EXPRESSION_VARIABLE: {
        const Value *value = read_variable(scope, self);
        return value ? value->sum : 0;
    }
    case EXPRESSION_POT:
        return scope->pot;
    case EXPRESSION_NEGATE:
    case EXPRESSION_ABS: {
        int64_t value = scope_value(scope, self->operand);
        bool negates = self->kind == EXPRESSION_NEGATE || value < 0;
        return negates ? scope_calculate(scope, self->place, EXPRESSION_SUBTRACT, 0, value) : value;
    }
    case EXPRESSION_DIVIDE:
        return divide(scope, self);
    case EXPRESSION_POWER:
        return power(scope, self);
    case EXPRESSION_ADD:
    case EXPRESSION_SUBTRACT:
    case EXPRESSION_MULTIPLY:
    case EXPRESSION_REMAINDER: {
        int64_t left = scope_value(scope, self->operand);
        return scope_calculate(scope, self->place, self->kind, left, evaluate_second(scope, self));
    }
    case EXPRESSION_NOT:
        return !scope_value(scope, self->operand);
    case EXPRESSION_AND:
        return scope_evaluate(scope, self->operand) &&
               scope_evaluate(scope, program_node(scope->program, self->operand)->sibling);
    case EXPRESSION_OR:
        return scope_evaluate(scope, self->operand) ||
               scope_evaluate(scope, program_node(scope->program, self->operand)->sibling);
    case EXPRESSION_COMPARE:
        return chain_holds(scope, self->operand);
    case EXPRESSION_MIN:
    case EXPRESSION_MAX:
        return extreme(scope, self);
    case EXPRESSION_NEXT:
        return (int)evaluate_player(scope, self->operand) % scope->program->players + 1;
    case EXPRESSION_FACE:
        return scope->face;
    case EXPRESSION_SUM:
    case EXPRESSION_COUNT:
    case EXPRESSION_COUNT_IF:
    case EXPRESSION_HIGH:
    case EXPRESSION_LOW:
    case EXPRESSION_MOST:
    case EXPRESSION_LENGTH:
    case EXPRESSION_ITEM:
        return inspect_roll(scope, self);
    case EXPRESSION_HOST:
        return scope->sense(scope, self);
    case EXPRESSION_CALL: /* lowering leaves none */
    case EXPRESSION_LIST: /* from here on, they are no numbers */
    case EXPRESSION_MIX:
    case EXPRESSION_DICE:
    case EXPRESSION_COPY:
    case EXPRESSION_APPEND:
    case EXPRESSION_REPLACE:
    case EXPRESSION_REMOVE:
        break;
    }
    return 0;
}

static void change_list(Scope *scope, const Expression *self, Value *list) {
    int64_t argument = evaluate_second(scope, self);
    if (self->kind == EXPRESSION_APPEND) {
        if (list->count == DICE_MAX_DICE) {
            scope_fail(scope, self->place, "a list has at most %d items", DICE_MAX_DICE);
        } else {
            list->faces[list->count++] = argument;
        }
    } else if (has_item(scope, self, list, argument)) {
        int64_t *item = &list->faces[argument - 1];
        if (self->kind == EXPRESSION_REPLACE) {
            int index = program_node(scope->program, self->operand)->sibling;
            *item = scope_value(scope, program_node(scope->program, index)->sibling);
        } else {
            memmove(item, item + 1, (size_t)(list->count-- - argument) * sizeof *item);
        }
    }
}

void scope_evaluate_list(Scope *scope, int expression, Value *list) {
    const Expression *self = program_node(scope->program, expression);
    const Value *old = self->kind == EXPRESSION_LIST
                           ? NULL
                           : read_variable(scope, program_node(scope->program, self->operand));
    list->count = list->sum = 0;
    if (self->kind == EXPRESSION_LIST) {
        FOR_EACH_OPERAND(at, scope->program, self) {
            list->faces[list->count++] = scope_value(scope, at);
        }
    } else if (old && !holder_of(scope, self)->is_list) {
        sort_faces(old, list);
    } else if (old) {
        list->count = old->count;
        memcpy(list->faces, old->faces, (size_t)old->count * sizeof *old->faces);
    }
    if (self->kind > EXPRESSION_COPY) {
        change_list(scope, self, list);
    }
    for (int i = 0; i < list->count; i++) {
        list->sum = scope_calculate(scope, self->place, EXPRESSION_ADD, list->sum, list->faces[i]);
    }
}

static inline void plan_dice(Scope *scope, const Statement *roll, int64_t count, int die,
                             int sides_given, RollPlan *plan) {
    int64_t sides = sides_given == NO_NODE ? scope->program->dice.items[die].sides
                                           : scope_value(scope, sides_given);
    if (sides < 1 || sides > DICE_MAX_SIDES) {
        count = scope_fail(scope, roll->place, "a die has 1 to %d faces, not %s", DICE_MAX_SIDES,
                           amount_text(sides, 1));
    }
    if (count < 0 || count > DICE_MAX_DICE - plan->count) {
        count =
            scope_fail(scope, roll->place, "a roll has 0 to %d dice, not %" PRId64, DICE_MAX_DICE,
                       count < 0 || count > DICE_MAX_DICE ? count : count + plan->count);
    }
    int end = plan->count + (int)count;
    for (int i = plan->count; i < end; i++) {
        plan->sides[i] = (int)sides;
        plan->dice[i] = die;
    }
    plan->count = end;
}

void scope_plan_any_roll(Scope *scope, const Statement *roll, RollPlan *plan) {
    const Program *program = scope->program;
    plan->bonus = plan->count = 0;
    if (!dice_is_mixed(program, roll)) {
        plan_dice(scope, roll, scope_evaluate(scope, roll->value), roll->die, NO_NODE, plan);
        return;
    }
    FOR_EACH_SIBLING(at, program, dice_first_part(program, roll)) {
        const Expression *part = program_node(program, at);
        if (part->kind == EXPRESSION_DICE) {
            plan_dice(scope, roll, scope_value(scope, part->operand), (int)part->value,
                      program_node(program, part->operand)->sibling, plan);
        } else {
            plan->bonus = scope_calculate(scope, roll->place, EXPRESSION_ADD, plan->bonus,
                                          scope_value(scope, at));
        }
    }
}

char *value_print(const Value *value, bool is_list, char *out, size_t size) {
    if (!is_list) {
        return text_format(out, size, "%" PRId64, value->sum);
    }
    size_t length = strlen(text_format(out, size, "["));
    for (int i = 0; i < value->count; i++) {
        length += strlen(
            text_format(out + length, size - length, "%s%" PRId64, i ? ", " : "", value->faces[i]));
    }
    text_format(out + length, size - length, "]");
    return out;
}
