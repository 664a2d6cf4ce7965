/* Where values come from and where they go: a data-flow analysis that ignores the order of the
 * statements, and so needs only one set of facts for each variable. */
#include "dice/review/review.h"

bool review_is_logical(const Review *review, int expression) {
    ExpressionKind kind = program_node(review->rules, expression)->kind;
    return kind >= EXPRESSION_NOT && kind <= EXPRESSION_COMPARE;
}

bool review_same(const Review *review, int a, int b) {
    const Expression *one = program_node(review->rules, a);
    const Expression *other = program_node(review->rules, b);
    if (one->kind != other->kind || one->value != other->value || one->param != other->param) {
        return false;
    }
    b = other->operand;
    FOR_EACH_OPERAND(at, review->rules, one) {
        if (b == NO_NODE || !review_same(review, at, b) ||
            program_node(review->rules, at)->relation != program_node(review->rules, b)->relation) {
            return false;
        }
        b = program_node(review->rules, b)->sibling;
    }
    return b == NO_NODE;
}

int review_sources(const Review *review, int expression) {
    if (expression == NO_NODE) {
        return 0;
    }
    const Expression *self = program_node(review->rules, expression);
    int sources = self->param != NO_NODE ? FROM_PARAM
                  : self->kind == EXPRESSION_DICE
                      ? review->rules->dice.items[self->value].has_params * FROM_PARAM
                  : self->kind == EXPRESSION_DIVIDE   ? FROM_DIVISION
                  : self->kind == EXPRESSION_POT      ? FROM_POT | review->pot_sources
                  : self->kind == EXPRESSION_VARIABLE ? review->variables[self->value].sources
                                                      : 0;
    FOR_EACH_OPERAND(at, review->rules, self) {
        sources |= review_sources(review, at);
    }
    return sources;
}

/* Whether the set has grown. */
static bool add_bits(int *set, int bits) {
    bool grows = (bits & ~*set) != 0;
    *set |= bits;
    return grows;
}

/* Rounding x down never changes x < n or x >= n, since n is whole. */
static bool minds_remainder(int relation, bool is_left) {
    int strict = is_left ? ORDER_LESS : ORDER_GREATER;
    return relation && relation != strict && relation != ANY_ORDER - strict;
}

/* Hands an expression's uses down to its operands. True if a variable has gained one. */
static bool spread_uses(Review *review, int expression, int uses) {
    const DiceRules *rules = review->rules;
    const Expression *self = program_node(rules, expression);
    review->uses[expression] = uses;
    if (self->kind == EXPRESSION_VARIABLE) {
        return add_bits(&review->variables[self->value].uses, uses);
    }
    bool is_arithmetic = !review_is_logical(review, expression) && self->kind <= EXPRESSION_ABS;
    bool grown = false;
    FOR_EACH_OPERAND(at, rules, self) {
        int next = program_node(rules, at)->sibling;
        bool compared =
            minds_remainder(program_node(rules, at)->relation, false) ||
            (next != NO_NODE && minds_remainder(program_node(rules, next)->relation, true));
        grown |= spread_uses(review, at,
                             compared        ? TO_COMPARISON
                             : is_arithmetic ? uses & TO_PAYMENT
                                             : 0);
    }
    return grown;
}

/* True if anything new was learned. */
static bool spread(Review *review, const Statement *statement) {
    int sources = review_sources(review, statement->value);
    int uses = statement->kind != STATEMENT_PAY               ? 0
               : dice_is_pot(review->rules, statement->payer) ? TO_PAYMENT_BY_POT
                                                              : TO_PAYMENT_BY_PLAYER;
    bool grown = false;
    if (statement->kind == STATEMENT_ROLL && review->rules->dice.items[statement->die].has_params) {
        sources |= FROM_PARAM;
    }
    if (statement->variable != NO_NODE) {
        VariableFacts *variable = &review->variables[statement->variable];
        grown = add_bits(&variable->sources, sources);
        uses = statement->kind == STATEMENT_ASSIGN ? variable->uses : 0;
    } else if (statement->kind == STATEMENT_PAY && !review->rules->no_stakes) {
        /* Without stakes, a condition on the pot deserves its note even if a param is why. */
        grown = add_bits(&review->pot_sources, sources & FROM_PARAM);
    }
    return (statement->value != NO_NODE && spread_uses(review, statement->value, uses)) || grown;
}

static void record_value(Review *review, int at) {
    const Statement *statement = &review->rules->statements.items[at];
    VariableFacts *variable = &review->variables[statement->variable];
    bool is_roll = statement->kind == STATEMENT_ROLL;
    DiceRange faces = statement->value == NO_NODE ? range_of(1) : review->ranges[statement->value];
    faces = statement->kind == STATEMENT_SET_LIST ? RANGE_ALL : faces;
    DiceRange sums = faces;
    if (is_roll && !range_is_empty(faces)) {
        faces = dice_face_range(review->rules, review->ranges, statement);
        sums = dice_is_mixed(review->rules, statement) ? sums : range_multiply(sums, faces);
    }
    variable->roll = is_roll && range_is_empty(variable->faces) ? at : NO_NODE;
    variable->holds_number |= is_roll || !review_is_logical(review, statement->value);
    range_extend(&variable->faces, faces);
    range_extend(&variable->sums, sums);
}

void review_find_facts(Review *review) {
    const DiceRules *rules = review->rules;
    int count = (int)rules->statements.count;
    for (size_t i = 0; i < rules->variables.count; i++) {
        review->variables[i] = (VariableFacts){.faces = RANGE_EMPTY, .sums = RANGE_EMPTY};
    }
    for (size_t i = 0; i < rules->expressions.count; i++) {
        if (rules->expressions.items[i].kind == EXPRESSION_VARIABLE) {
            review->variables[rules->expressions.items[i].value].reads++;
        }
    }
    for (int i = 0; i < rules->shown_count; i++) {
        review->variables[rules->shown[i]].reads++;
    }
    for (bool grown = true; grown;) {
        grown = false;
        for (int at = 0; at < count; at++) {
            grown |= spread(review, &rules->statements.items[at]);
        }
    }
    review->first_steered = count;
    for (int at = 0; at < count; at++) {
        const Statement *statement = &rules->statements.items[at];
        if (statement->variable != NO_NODE) {
            record_value(review, at);
        } else if (statement->kind >= STATEMENT_WHILE &&
                   (review_sources(review, statement->value) & FROM_PARAM)) {
            review->first_steered = MIN(review->first_steered, program_outermost_loop(rules, at));
        }
    }
}
