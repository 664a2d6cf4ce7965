#include "sweep/sweep.h"

#include "base/text.h"

#include <inttypes.h>
#include <string.h>

enum { FROM, TO, STEP, RANGE_PARTS };

/* The difference of two numbers this large still fits an int64_t. */
static const int64_t MAX_UNITS = INT64_C(1000000000000000000);
enum { MAX_DECIMALS = 18 };

bool factor_number(const char *value, double *number) {
    return !strchr(value, ',') && text_to_decimal(value, number);
}

static bool is_same_value(const char *a, const char *b) {
    double first;
    double second;
    return strcmp(a, b) == 0 ||
           (factor_number(a, &first) && factor_number(b, &second) && first == second);
}

bool factor_add_value(Factor *factor, const char *value, Error *error) {
    if (factor->values.count == FACTOR_MAX_VALUES) {
        return FAIL(error, "that is more than %d values; take larger steps", FACTOR_MAX_VALUES);
    }
    return texts_add(&factor->values, value, error);
}

static int count_decimals(const char *number) {
    const char *point = strpbrk(number, ".,");
    return point ? (int)strlen(point + 1) : 0;
}

/* 0.25 with three decimals is 250 units. Whole numbers add up exactly, where 0.1 + 0.2 does not. */
static bool to_units(const char *number, int decimals, int64_t *units) {
    char digits[96];
    int whole = (int)strcspn(number, ".,");
    text_format(digits, sizeof digits, "%.*s%s%.*d", whole, number,
                number + whole + (number[whole] != '\0'), decimals - count_decimals(number), 0);
    return decimals <= MAX_DECIMALS && text_to_integer(digits, units) && *units <= MAX_UNITS &&
           *units >= -MAX_UNITS;
}

static bool add_units(Factor *factor, int64_t units, int decimals, Error *error) {
    for (; decimals > 0 && units % 10 == 0; decimals--) {
        units /= 10;
    }
    char digits[24];
    char text[32];
    text_format(digits, sizeof digits, "%0*" PRId64, decimals + 1, units < 0 ? -units : units);
    int whole = (int)strlen(digits) - decimals;
    text_format(text, sizeof text, "%s%.*s%s%s", units < 0 ? "-" : "", whole, digits,
                decimals ? "." : "", digits + whole);
    return factor_add_value(factor, text, error);
}

static bool add_range(Factor *factor, char *range, Error *error) {
    const char *parts[RANGE_PARTS];
    int decimals = 0;
    for (int i = 0; i < RANGE_PARTS; i++) {
        char *part = text_split(&range, ':');
        double number;
        parts[i] = part ? text_trim(part) : "";
        if (!text_to_decimal(parts[i], &number) || (i == STEP && *range)) {
            return FAIL(error, "a range is FROM:TO:STEP with decimal points, like 0.1:0.5:0.05");
        }
        decimals = MAX(decimals, count_decimals(parts[i]));
    }
    int64_t units[RANGE_PARTS];
    for (int i = 0; i < RANGE_PARTS; i++) {
        if (!to_units(parts[i], decimals, &units[i])) {
            return FAIL(error, "a range's numbers can have at most %d digits", MAX_DECIMALS);
        }
    }
    int64_t span = units[TO] - units[FROM];
    if (units[STEP] == 0 || (span != 0 && (span < 0) != (units[STEP] < 0))) {
        return FAIL(error, "steps of %s never lead from %s to %s; a range is FROM:TO:STEP",
                    parts[STEP], parts[FROM], parts[TO]);
    }
    bool ok = true;
    for (int64_t i = 0; ok && i <= span / units[STEP]; i++) {
        ok = add_units(factor, units[FROM] + i * units[STEP], decimals, error);
    }
    return ok;
}

static bool check_distinct(const Factor *factor, size_t first_new, Error *error) {
    for (size_t i = first_new; i < factor->values.count; i++) {
        for (size_t old = 0; old < first_new; old++) {
            if (is_same_value(factor->values.items[old], factor->values.items[i])) {
                return FAIL(error,
                            "%s comes twice; give each value once, and write 0.5 rather than 0,5",
                            factor->values.items[i]);
            }
        }
    }
    return true;
}

static bool add_list(Factor *factor, char *list, Error *error) {
    char separator = strchr(list, ';') ? ';' : ',';
    bool ok = true;
    do {
        char *item = text_split(&list, separator);
        size_t before = factor->values.count;
        if (!item || !*(item = text_trim(item))) {
            return FAIL(error, "a value is missing; write KEY=1,2,5 or KEY=FROM:TO:STEP");
        }
        bool range = strchr(item, ':') && strchr("0123456789+-.:", item[0]);
        ok = (range ? add_range(factor, item, error) : factor_add_value(factor, item, error)) &&
             check_distinct(factor, before, error);
    } while (ok && *list);
    return ok;
}

bool factor_read(Factor *factor, const char *assignment, bool varied, Error *error) {
    char *copy = text_copy(assignment, error);
    if (!copy) {
        return false;
    }
    /* Keys and values are echoed on the terminal and in the results. */
    text_make_printable(copy);
    bool printable = strcmp(copy, assignment) == 0;
    char *values = copy;
    factor->key = strdup(text_trim(text_split(&values, '=')));
    bool ok = (factor->key || FAIL_NO_MEMORY(error)) &&
              (printable || FAIL(error, "this has control characters, or is not UTF-8")) &&
              (varied ? add_list(factor, text_trim(values), error)
                      : factor_add_value(factor, text_trim(values), error));
    free(copy);
    if (!ok) {
        error_prefix(error, "%s %.200s: ", varied ? "--vary" : "--set", assignment);
    }
    return ok;
}

void factor_free(Factor *factor) {
    texts_free(&factor->values);
    free(factor->key);
    factor->key = NULL;
}
