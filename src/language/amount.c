#include "language/amount.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char digits[] = "0123456789";

int64_t greatest_common_divisor(int64_t a, int64_t b) {
    return b == 0 ? a : greatest_common_divisor(b, a % b);
}

int64_t scale_in_common(int64_t a, int64_t b) {
    return a / greatest_common_divisor(a, b) * b;
}

bool amount_read(const char *text, int64_t *amount, int64_t *scale, Error *error) {
    const char *start = text + (*text == '-' || *text == '+');
    const char *mark = start + strspn(start, digits);
    const char *after = mark + (*mark != '\0');
    size_t places = strlen(after);
    if (mark == start || strspn(after, digits) < places ||
        (*mark && (!places || !strchr(".,/", *mark)))) {
        return FAIL(error, "'%s' is not a number like 2, 0.80 or 5/7", text);
    }
    char joined[4 * AMOUNT_SIZE];
    text_format(joined, sizeof joined, "%.*s%s", (int)(mark - text), text,
                *mark == '/' ? "" : after);
    *scale = 1;
    if (*mark == '/') {
        if (!text_to_integer(after, scale) || *scale < 1 || *scale > MAX_SCALE) {
            return FAIL(error, "a fraction has a denominator of 1 to %d", MAX_SCALE);
        }
    } else if (places > AMOUNT_DECIMALS) {
        return FAIL(error, "a number has at most %d decimal places", AMOUNT_DECIMALS);
    } else if (places == 3 && after[2] == '0' && *start != '0' && mark - start <= 3) {
        return FAIL(error, "%s could be meant as thousands; write %s, or leave out the last 0",
                    text, joined);
    }
    for (size_t i = 0; *mark != '/' && i < places; i++) {
        *scale *= 10;
    }
    return text_to_integer(joined, amount) ||
           FAIL(error, "%s is too large; numbers have 64 bits", text);
}

char *amount_print(int64_t amount, int64_t scale, char out[AMOUNT_SIZE]) {
    if (scale == 1) {
        return text_format(out, AMOUNT_SIZE, "%" PRId64, amount);
    }
    int64_t rest = llabs(amount % scale);
    int64_t common = greatest_common_divisor(scale, rest);
    if (!scale_is_decimal(scale / common)) {
        return text_format(out, AMOUNT_SIZE, "%" PRId64 "/%" PRId64, amount / common,
                           scale / common);
    }
    int64_t decimals = rest * MAX_SCALE / scale;
    int places = AMOUNT_DECIMALS;
    for (; places > 2 && decimals % 10 == 0; places--) {
        decimals /= 10;
    }
    return text_format(out, AMOUNT_SIZE, "%s%lld.%0*" PRId64, amount < 0 ? "-" : "",
                       llabs(amount / scale), places, decimals);
}
