/* The value of an expression. Evaluating changes nothing in the state and throws no dice. */
#ifndef LANGUAGE_EVALUATE_H
#define LANGUAGE_EVALUATE_H

#include "language/program.h"

/* What a variable holds. A plain number is like a roll of one die that shows it, and a list is
 * like a roll whose order matters. In an actor's state `faces` is cut to the variable's capacity.
 */
typedef struct Value {
    int64_t count;                /* in a game, NO_NODE before it is assigned */
    int64_t sum;                  /* of the faces, and of what a roll has added to them */
    int64_t faces[DICE_MAX_DICE]; /* in the order thrown */
} Value;

/* Adds a face to a roll that is sorted, highest first: one step of insertion sort. Leaves `sum`
 * alone. */
static inline void value_insert_face(Value *roll, int64_t face) {
    int64_t at = roll->count++;
    for (; at > 0 && roll->faces[at - 1] < face; at--) {
        roll->faces[at] = roll->faces[at - 1];
    }
    roll->faces[at] = face;
}

/* What an expression can read. The first failure is remembered, to be checked once; values after it
 * mean nothing. */
typedef struct Scope {
    const Program *program;
    const void *state; /* the variables, each at its offset */
    int64_t pot;
    Error *error;
    bool failed;
    bool overflowed;     /* the failure was an overflow */
    Division *divisions; /* NULL, or one for each expression, to record what they drop */
    int64_t (*sense)(struct Scope *scope, const Expression *call); /* for an actor */
    int64_t face; /* what an EXPRESSION_FACE gives */
} Scope;

/* Which of the ORDER_ bits holds. */
static inline int order_of(int64_t a, int64_t b) {
    return a < b ? ORDER_LESS : a > b ? ORDER_GREATER : ORDER_EQUAL;
}

/* Works for any node; the two below only put short cuts before it. */
int64_t scope_evaluate_node(Scope *scope, const Expression *self);

static inline const Value *scope_variable(const Scope *scope, const Expression *read) {
    return (const Value *)((const int64_t *)scope->state + read->offset);
}

/* Most nodes are numbers and variables, and a call would cost more than reading them. */
static inline int64_t scope_value(Scope *scope, int expression) {
    const Expression *self = program_node(scope->program, expression);
    if (self->kind == EXPRESSION_CONSTANT) {
        return self->value;
    }
    if (self->kind == EXPRESSION_VARIABLE && scope_variable(scope, self)->count != NO_NODE) {
        return scope_variable(scope, self)->sum;
    }
    return scope_evaluate_node(scope, self);
}

/* For a statement's value, which is often like `i + 1` or `i <= 5`. */
static inline int64_t scope_evaluate(Scope *scope, int expression) {
    const Expression *self = program_node(scope->program, expression);
    if (self->kind != EXPRESSION_ADD && self->kind != EXPRESSION_COMPARE) {
        return scope_value(scope, expression);
    }
    const Expression *left = program_node(scope->program, self->operand);
    const Expression *right = program_node(scope->program, left->sibling);
    if (left->kind == EXPRESSION_VARIABLE && right->kind == EXPRESSION_CONSTANT &&
        right->sibling == NO_NODE && scope_variable(scope, left)->count != NO_NODE) {
        int64_t a = scope_variable(scope, left)->sum;
        int64_t b = right->value;
        if (self->kind == EXPRESSION_COMPARE) {
            return (right->relation & order_of(a, b)) != 0;
        }
        if (!__builtin_add_overflow(a, b, &a)) {
            return a;
        }
    }
    return scope_evaluate_node(scope, self);
}

/* For the value of a STATEMENT_SET_LIST. `list` must not be one of the variables. */
void scope_evaluate_list(Scope *scope, int expression, Value *list);

/* What a roll is about to throw. */
typedef struct RollPlan {
    int count;
    int dice[DICE_MAX_DICE]; /* indexes into Program.dice */
    int sides[DICE_MAX_DICE];
    int64_t bonus; /* the 1 of 2d6 + 1, which is part of the sum but no face */
} RollPlan;

/* For a roll with a `value`. The one below puts a short cut before it. */
void scope_plan_any_roll(Scope *scope, const Statement *roll, RollPlan *plan);

/* Most rolls are like d6 or 2d6. */
static inline void scope_plan_roll(Scope *scope, const Statement *roll, RollPlan *plan) {
    const Expression *count =
        roll->value == NO_NODE ? NULL : program_node(scope->program, roll->value);
    if (count && (count->kind != EXPRESSION_CONSTANT || count->value < 0 || count->value > 2)) {
        scope_plan_any_roll(scope, roll, plan);
        return;
    }
    plan->count = count ? (int)count->value : 1;
    plan->dice[0] = plan->dice[1] = roll->die;
    plan->sides[0] = plan->sides[1] = (int)scope->program->dice.items[roll->die].sides;
    plan->bonus = 0;
}

/* "7", or for a list "[1, 2, 4]". It is cut short if need be. Returns `out`. */
char *value_print(const Value *value, bool is_list, char *out, size_t size);

/* For a payer or payee: the word `pot`, or an expression that must give a player. */
DiceParty scope_evaluate_party(Scope *scope, int expression);

/* Fails the scope, unless it has failed before. Returns 0. */
int64_t scope_fail(Scope *scope, Location place, const char *id, ...) PRINTF_LIKE(3, 4);
int64_t scope_overflow(Scope *scope, Location place);

/* `kind` is one of EXPRESSION_ADD to EXPRESSION_REMAINDER. Overflow fails the scope. */
int64_t scope_calculate(Scope *scope, Location place, ExpressionKind kind, int64_t left,
                        int64_t right);

#endif
