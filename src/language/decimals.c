/* Type inference, in which a value's type is its scale (see amount.h). Where two scales meet, a
 * multiplication is put in, as one lines up the points to add by hand. After that a program
 * calculates with whole numbers alone, so neither a game nor its solver knows of decimals. */
#include "language/parser.h"

enum { CENTS = 100 };

/* After a failure it goes on with a scale of 1, so `failed` is checked only once. */
typedef struct Scaler {
    Program *program;
    Error *error;
    bool failed;
    bool grown;    /* the scale of a variable or of the money, in this pass */
    bool rewrites; /* in the last pass, when all scales are known */
} Scaler;

static int64_t scale_of(Scaler *scaler, int expression);

/* Valid until the next node is added. */
static Expression *node(const Scaler *scaler, int index) {
    return &scaler->program->expressions.items[index];
}

static int64_t refuse(Scaler *scaler, Location place, const Message *why) {
    scaler->failed =
        scaler->failed || !PROGRAM_FAIL(scaler->error, scaler->program, place, "%p", why);
    return 1;
}

static int64_t limited(Scaler *scaler, int expression, int64_t scale) {
    return scale <= MAX_SCALE
               ? scale
               : refuse(scaler, node(scaler, expression)->place,
                        MESSAGE("this may need more than %d decimal places; to round to cents, "
                                "write x * 105 / 100 for x * 1.05",
                                AMOUNT_DECIMALS));
}

static void multiply(Scaler *scaler, int expression, int64_t factor) {
    Expression *self = node(scaler, expression);
    if (!scaler->rewrites || scaler->failed || factor == 1) {
        return;
    }
    if (self->kind == EXPRESSION_LIST) {
        for (int at = self->operand; at != NO_NODE; at = node(scaler, at)->sibling) {
            multiply(scaler, at, factor);
        }
        return;
    }
    int64_t product;
    if (self->kind == EXPRESSION_CONSTANT &&
        !__builtin_mul_overflow(self->value, factor, &product)) {
        self->value = product;
        return;
    }
    /* The product takes the node's place, and the node moves to the end. */
    ExpressionArray *all = &scaler->program->expressions;
    Expression moved = *self;
    Expression number = {EXPRESSION_CONSTANT, .place = self->place, .operand = NO_NODE,
                         .sibling = NO_NODE,  .param = NO_NODE,     .value = factor};
    *self = (Expression){EXPRESSION_MULTIPLY,        moved.relation,           .place = moved.place,
                         .operand = (int)all->count, .sibling = moved.sibling, .param = NO_NODE};
    moved.relation = 0;
    moved.sibling = self->operand + 1;
    scaler->failed =
        !(ARRAY_PUSH(all, moved) && ARRAY_PUSH(all, number)) && !FAIL_NO_MEMORY(scaler->error);
}

/* Brings an expression and its later siblings to a scale that they and `scale` have in common. */
static int64_t align(Scaler *scaler, int first, int64_t scale) {
    if (first == NO_NODE) {
        return scale;
    }
    int64_t own = scale_of(scaler, first);
    scale = limited(scaler, first, scale_in_common(own, scale));
    scale = align(scaler, node(scaler, first)->sibling, scale);
    multiply(scaler, first, scale / own);
    return scale;
}

/* For a value that is not only added and multiplied. */
static int64_t tested(Scaler *scaler, int64_t scale) {
    scaler->program->tests_fractions |= !scale_is_decimal(scale);
    return scale;
}

static void require_whole(Scaler *scaler, int expression, const char *why) {
    if (expression != NO_NODE && scale_of(scaler, expression) > 1) {
        refuse(scaler, node(scaler, expression)->place, PHRASE(why));
    }
}

#define MUST_BE_WHOLE                                                                              \
    N_("this must be a whole number; decimals are for amounts, and not for dice, lists, powers "   \
       "or players")

/* A decimal is divided to the cent, or to its last place if it has more. */
static int64_t divide(Scaler *scaler, int expression) {
    int dividend = node(scaler, expression)->operand;
    int64_t own = scale_of(scaler, dividend);
    require_whole(scaler, node(scaler, dividend)->sibling,
                  N_("only a whole number can divide; multiply instead, as in x * 4 for x / 0.25"));
    if (!scale_is_decimal(own)) {
        return refuse(scaler, node(scaler, expression)->place,
                      MESSAGE("a fraction like 5/7 cannot be divided; set a decimal instead"));
    }
    int64_t scale = own == 1 ? 1 : CENTS;
    while (scale % own != 0) {
        scale *= 10;
    }
    multiply(scaler, dividend, scale / own);
    node(scaler, expression)->value = scale == 1 ? 0 : scale;
    return scale;
}

static int64_t scale_of(Scaler *scaler, int expression) {
    const Program *program = scaler->program;
    const Expression self = *node(scaler, expression);
    int64_t scale = 1;
    switch (self.kind) {
    case EXPRESSION_CONSTANT:
        for (int place = 0; place < self.offset; place++) {
            scale *= 10;
        }
        return self.param == NO_NODE ? scale : program->params.items[self.param].scale;
    case EXPRESSION_VARIABLE:
        return program->variables.items[self.value].scale;
    case EXPRESSION_POT:
        return program->scale;
    case EXPRESSION_NEGATE:
    case EXPRESSION_ADD:
    case EXPRESSION_SUBTRACT:
        return align(scaler, self.operand, 1);
    case EXPRESSION_REMAINDER:
    case EXPRESSION_MIN:
    case EXPRESSION_MAX:
    case EXPRESSION_ABS:
        return tested(scaler, align(scaler, self.operand, 1));
    case EXPRESSION_MULTIPLY:
        scale = scale_of(scaler, self.operand);
        scale *= scale_of(scaler, node(scaler, self.operand)->sibling);
        return limited(scaler, expression, scale);
    case EXPRESSION_DIVIDE:
        return divide(scaler, expression);
    case EXPRESSION_NOT:
    case EXPRESSION_AND:
    case EXPRESSION_OR:
    case EXPRESSION_COMPARE:
        tested(scaler, align(scaler, self.operand, 1));
        return 1;
    default:
        if (self.kind == EXPRESSION_LIST && self.relation) {
            return align(scaler, self.operand, 1);
        }
        for (int at = self.operand; at != NO_NODE; at = node(scaler, at)->sibling) {
            require_whole(scaler, at, MUST_BE_WHOLE);
        }
        return 1;
    }
}

static void store(Scaler *scaler, int value, int64_t *scale) {
    int64_t needed = align(scaler, value, *scale);
    scaler->grown |= needed > *scale;
    *scale = MAX(*scale, needed);
}

static void scale_statement(Scaler *scaler, const Statement *self) {
    Program *program = scaler->program;
    if (self->kind == STATEMENT_ASSIGN) {
        store(scaler, self->value, &program->variables.items[self->variable].scale);
    } else if (self->kind == STATEMENT_PAY) {
        store(scaler, self->value, &program->scale);
    } else if (self->kind >= STATEMENT_WHILE) {
        tested(scaler, align(scaler, self->value, 1));
    } else {
        require_whole(scaler, self->value, MUST_BE_WHOLE);
    }
    if (self->kind == STATEMENT_ROLL && program->variables.items[self->variable].scale > 1) {
        refuse(scaler, self->place,
               MESSAGE("'%s' gets a decimal elsewhere, so it cannot be rolled; use another name",
                       program->variables.items[self->variable].name.text));
    }
    const int parties[] = {self->payer, self->payee};
    for (size_t i = 0; i < COUNT_OF(parties); i++) {
        if (parties[i] != NO_NODE && !dice_is_pot(program, parties[i])) {
            require_whole(scaler, parties[i], MUST_BE_WHOLE);
        }
    }
}

bool program_align_decimals(Program *program, Error *error) {
    Scaler scaler = {program, error, .grown = true};
    while (!scaler.rewrites && !scaler.failed) {
        scaler.rewrites = !scaler.grown;
        scaler.grown = false;
        for (size_t i = 0; i < program->statements.count; i++) {
            scale_statement(&scaler, &program->statements.items[i]);
        }
    }
    return !scaler.failed;
}

bool program_align_constant(Program *program, int expression, int64_t *scale, Error *error) {
    Scaler scaler = {program, error, .rewrites = true};
    *scale = scale_of(&scaler, expression);
    return !scaler.failed;
}
