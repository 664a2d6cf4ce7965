/* Notes on divisions that drop a remainder which the rules then forget. */
#include "dice/review/review.h"

#include <inttypes.h>

/* Keeps the review quick for a huge file. */
enum { MAX_SEARCHES = 100 };

static int second_operand(const Review *review, const Expression *self) {
    return program_node(review->rules, self->operand)->sibling;
}

/* (x + 1) / 2 rounds up, and (x - 1) / 3 sorts faces into threes. */
static bool rounds_on_purpose(const Review *review, const Expression *dividend, int64_t divisor) {
    if (dividend->kind != EXPRESSION_ADD && dividend->kind != EXPRESSION_SUBTRACT) {
        return false;
    }
    const Expression *shift = program_node(review->rules, second_operand(review, dividend));
    return shift->kind == EXPRESSION_CONSTANT && divisor > 0 &&
           shift->value == (dividend->kind == EXPRESSION_ADD ? divisor - 1 : 1);
}

/* Whether the rules work out what x / n leaves over, as x % n or as x - share. */
static bool rest_is_used(const Review *review, int division, const Division *seen) {
    const Expression *self = program_node(review->rules, division);
    for (int at = 0; (size_t)at < review->rules->expressions.count; at++) {
        const Expression *other = program_node(review->rules, at);
        if ((other->kind != EXPRESSION_REMAINDER && other->kind != EXPRESSION_SUBTRACT) ||
            !review_same(review, other->operand, self->operand)) {
            continue;
        }
        int right = second_operand(review, other);
        /* A test like x % 2 == 1 is not enough if the division comes only after odd numbers. */
        if (other->kind == EXPRESSION_SUBTRACT
                ? (review_sources(review, right) & FROM_DIVISION) != 0
                : review_same(review, right, second_operand(review, self)) &&
                      (seen->came_out_even ||
                       (review->uses[at] & (TO_PAYMENT | review->uses[division])))) {
            return true;
        }
    }
    return false;
}

static const Message *tell_result(const Division *division, Message *message) {
    Scope scope = {0}; /* a division that has left a remainder cannot fail */
    int64_t result = scope_calculate(&scope, (Location){0}, EXPRESSION_DIVIDE, division->dividend,
                                     division->divisor);
    return message_append(message, "%s / %" PRId64 " is rounded down to %s",
                          amount_text(division->dividend, division->scale), division->divisor,
                          amount_text(result, division->scale));
}

bool review_dropped_coins(Review *review, const Division *division) {
    return division->line &&
           NOTE(review, division->line,
                division->scale > 1
                    ? N_("%p, because an amount is divided to the cent; write (x - x %% (n * "
                         "0.01)) / n if rounding down is meant")
                    : N_("%p, because these numbers are whole; write a decimal, as in 0.60 for 3 / "
                         "5, or (x - x %% n) / n if rounding down is meant"),
                tell_result(division, &(Message){0}));
}

bool review_division(Review *review, int expression) {
    const Expression *self = program_node(review->rules, expression);
    const Expression *dividend = program_node(review->rules, self->operand);
    const Division *seen = &review->chain->divisions[expression];
    int uses = review->uses[expression];
    /* What a share of the pot leaves over stays in the pot, and a game has to pay that out. */
    if (!seen->line || !uses ||
        (uses == TO_PAYMENT_BY_POT && (review_sources(review, self->operand) & FROM_POT)) ||
        ++review->searches > MAX_SEARCHES || rest_is_used(review, expression, seen)) {
        return false;
    }
    if (uses & TO_PAYMENT) {
        return review_dropped_coins(review, seen);
    }
    bool takes_digit = seen->divisor == 10 || seen->divisor == 100;
    return !takes_digit && !rounds_on_purpose(review, dividend, seen->divisor) &&
           NOTE(review, seen->line,
                "%p before it is compared; multiply the other side instead, as in x > 3 * 2 for "
                "x / 2 > 3",
                tell_result(seen, &(Message){0}));
}
