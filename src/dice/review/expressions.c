/* Notes on expressions that read like everyday language but mean something else. */
#include "dice/review/review.h"

static const char *name_of(const Review *review, const Expression *variable) {
    return review->rules->variables.items[variable->value].name.text;
}

/* The 6 in "r == 5 or 6", and the x in "x and y == 6". */
static bool review_connective(Review *review, const Expression *self) {
    FOR_EACH_OPERAND(at, review->rules, self) {
        const Expression *side = program_node(review->rules, at);
        bool never_0 = side->kind == EXPRESSION_VARIABLE && name_of(review, side)[0] &&
                       !range_is_empty(review->variables[side->value].sums) &&
                       !range_contains(review->variables[side->value].sums, 0);
        if ((never_0 || side->kind == EXPRESSION_CONSTANT) &&
            !(review_sources(review, at) & FROM_PARAM)) {
            return NOTE(review, side->place.line,
                        "one side of '%s' is a value by itself, which counts as true unless it is "
                        "0; compare on both sides, as in: x == 5 %s y == 6",
                        self->kind == EXPRESSION_OR ? "or" : "and",
                        self->kind == EXPRESSION_OR ? "or" : "and");
        }
    }
    return false;
}

/* Whether the expression is a number that lies outside the range. */
static bool is_outside(const Review *review, int expression, DiceRange range) {
    DiceRange value = review->ranges[expression];
    /* A param of 0 usually turns a rule off. */
    bool turned_off = value.low == 0 && (review_sources(review, expression) & FROM_PARAM);
    return value.low == value.high && !turned_off && !range_is_empty(range) &&
           !range_contains(range, value.low);
}

static bool review_face(Review *review, const Expression *roll, int face) {
    const VariableFacts *facts = &review->variables[roll->value];
    return !(facts->sources & FROM_PARAM) && is_outside(review, face, facts->faces) &&
           NOTE(review, roll->place.line,
                "no die in '%s' can show %.0f; its faces go from %.0f to %.0f",
                name_of(review, roll), review->ranges[face].low, facts->faces.low,
                facts->faces.high);
}

static bool review_count(Review *review, const Expression *self) {
    const Expression *roll = program_node(review->rules, self->operand);
    const Expression *face = program_node(review->rules, roll->sibling);
    if (review_is_logical(review, roll->sibling) ||
        (face->kind == EXPRESSION_VARIABLE && !review->variables[face->value].holds_number)) {
        return NOTE(review, self->place.line,
                    "'count' takes one face, and a condition gives only 0 or 1; to count by a "
                    "condition, write: count(%s >= 5)",
                    name_of(review, roll));
    }
    return review_face(review, roll, roll->sibling);
}

/* For `left == right` and `left != right`, where the left is a roll. */
static bool review_equality(Review *review, const Expression *left, int right, bool alone) {
    const DiceRules *rules = review->rules;
    const Expression *roll =
        left->kind == EXPRESSION_SUM ? program_node(rules, left->operand) : left;
    if (roll->kind != EXPRESSION_VARIABLE || review->variables[roll->value].roll == NO_NODE) {
        return false;
    }
    const VariableFacts *facts = &review->variables[roll->value];
    if (facts->sums.high == facts->faces.high && facts->sums.low == facts->faces.low) {
        return review_face(review, roll, right);
    }
    const char *name = name_of(review, roll);
    DiceRange value = review->ranges[right];
    bool impossible = !(facts->sources & FROM_PARAM) && is_outside(review, right, facts->sums);
    bool only_asks_for_top_face = alone && left == roll && facts->reads == 1 &&
                                  rules->variables.items[roll->value].is_pool &&
                                  value.low == facts->faces.high && value.high == value.low;
    if (only_asks_for_top_face || (impossible && range_contains(facts->faces, value.low))) {
        return NOTE(review, roll->place.line,
                    "'%s' stands for the sum of its dice; write count(%s, %.0f) > 0 to ask for a "
                    "face, or sum(%s) if the sum is meant",
                    name, name, value.low, name);
    }
    return impossible && NOTE(review, roll->place.line,
                              "the sum of '%s' cannot be %.0f; it goes from %.0f to %.0f", name,
                              value.low, facts->sums.low, facts->sums.high);
}

static bool review_comparison(Review *review, const Expression *self) {
    const DiceRules *rules = review->rules;
    const int unequal = ORDER_LESS | ORDER_GREATER;
    const Expression *left = program_node(rules, self->operand);
    const Expression *right = program_node(rules, left->sibling);
    if (right->relation == unequal && right->sibling != NO_NODE &&
        program_node(rules, right->sibling)->relation == unequal) {
        return NOTE(review, self->place.line,
                    "x != y != z does not compare x with z; write x != y and y != z and x != z");
    }
    if (right->kind == EXPRESSION_LIST) {
        FOR_EACH_OPERAND(at, rules, right) {
            if (review_equality(review, left, at, false)) {
                return true;
            }
        }
        return false;
    }
    return (right->relation == ORDER_EQUAL || right->relation == unequal) &&
           (review_equality(review, left, left->sibling, true) ||
            review_equality(review, right, self->operand, true));
}

bool review_expression(Review *review, int expression) {
    if (expression == NO_NODE) {
        return false;
    }
    const Expression *self = program_node(review->rules, expression);
    if ((self->kind == EXPRESSION_COUNT && review_count(review, self)) ||
        ((self->kind == EXPRESSION_AND || self->kind == EXPRESSION_OR) &&
         review_connective(review, self)) ||
        (self->kind == EXPRESSION_COMPARE && review_comparison(review, self)) ||
        (self->kind == EXPRESSION_DIVIDE && review_division(review, expression)) ||
        (self->param != NO_NODE && (review->uses[expression] & TO_PAYMENT) &&
         review_dropped_coins(review, &review->rules->params.items[self->param].division))) {
        return true;
    }
    FOR_EACH_OPERAND(at, review->rules, self) {
        if (review_expression(review, at)) {
            return true;
        }
    }
    return false;
}
