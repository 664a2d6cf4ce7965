/* Looks for two values between which the mean changes its sign, and bisects down to a cent. A stake
 * or a prize moves the mean along a straight line, so its zero is then found exactly. */
#include "dice/fair.h"

#include "base/text.h"
#include "dice/summary.h"

#include <gmp.h>
#include <math.h>
#include <string.h>

enum { CENTS = 100, FARTHEST = 1000000 };
#define LARGEST_CENTS 1e15

/* A's mean gain for one value of the param. */
typedef struct Probe {
    int64_t cents;
    double mean;    /* NAN if the rules refuse that value, or have no answer */
    char *fraction; /* or NULL */
    bool is_idle;
} Probe;

typedef struct Search {
    DiceSource source; /* its last setting is `setting` */
    char setting[IDENTIFIER_SIZE + 32];
    const char *param;
    DiceBudget budget;
    bool has_stakes;
    ARRAY(Probe) probes;
    Error refusal; /* of the newest probe */
    bool failed;   /* for a reason that is not the rules' */
} Search;

/* The search keeps the result's fraction. */
static Probe solve_for(Search *search, const char *value, int64_t cents) {
    Probe probe = {.cents = cents, .mean = NAN};
    if (search->failed || !ARRAY_RESERVE(&search->probes, search->probes.count + 1)) {
        search->failed = search->failed || !FAIL_NO_MEMORY(&search->refusal);
        return probe;
    }
    text_format(search->setting, sizeof search->setting, "%s=%s", search->param, value);
    DiceRules *rules = dice_rules_create(&search->source, &search->refusal);
    DiceExact exact;
    if (rules && rules->no_stakes && search->has_stakes) {
        probe = (Probe){cents, 0, strdup("0"), true}; /* and not judged by its wins */
        search->failed = !probe.fraction && !FAIL_NO_MEMORY(&search->refusal);
    } else if (rules && dice_exact_solve(rules, search->budget, &exact, &search->refusal)) {
        DiceAnswer *mean = &exact.means[DICE_A];
        probe = (Probe){cents, mean->value, mean->fraction, exact.wins[DICE_POT].value == 1};
        mean->fraction = NULL;
        dice_exact_free(&exact);
    } else {
        const DiceBudget *budget = &search->budget;
        search->failed = search->refusal.kind == ERROR_NO_MEMORY ||
                         (budget->canceled && budget->canceled(budget->context));
    }
    dice_rules_destroy(rules);
    return search->probes.items[search->probes.count++] = probe;
}

static char *print_cents(int64_t cents, char out[AMOUNT_SIZE]) {
    return cents % CENTS ? amount_print(cents, CENTS, out) : amount_print(cents / CENTS, 1, out);
}

static Probe probe(Search *search, int64_t cents) {
    for (size_t i = 0; i < search->probes.count; i++) {
        if (search->probes.items[i].cents == cents) {
            return search->probes.items[i];
        }
    }
    return solve_for(search, print_cents(cents, (char[AMOUNT_SIZE]){0}), cents);
}

static bool encloses_zero(Probe a, Probe b) {
    return (a.mean <= 0 && b.mean >= 0) || (a.mean >= 0 && b.mean <= 0);
}

/* Where the line through both is 0, in cents. */
static double secant(Probe a, Probe b) {
    return (double)a.cents + (double)(b.cents - a.cents) * a.mean / (a.mean - b.mean);
}

/* The same as a fraction in coins, if `b` is a cent above `a`: a + ma / (ma - mb). */
static bool exact_secant(Probe a, Probe b, mpq_ptr zero) {
    if (!a.fraction || !b.fraction || strcmp(a.fraction, b.fraction) == 0) {
        return false;
    }
    mpq_t first;
    mpq_t second;
    mpq_inits(first, second, NULL);
    mpq_set_str(first, a.fraction, 10);
    mpq_set_str(second, b.fraction, 10);
    mpz_mul(mpq_numref(zero), mpq_numref(first), mpq_denref(second));
    mpz_set(mpq_denref(zero), mpq_numref(zero));
    mpz_submul(mpq_denref(zero), mpq_numref(second), mpq_denref(first));
    mpz_set_d(mpq_numref(first), (double)a.cents);
    mpz_addmul(mpq_numref(zero), mpq_numref(first), mpq_denref(zero));
    mpz_mul_ui(mpq_denref(zero), mpq_denref(zero), CENTS);
    mpq_canonicalize(zero);
    mpq_clears(first, second, NULL);
    return true;
}

/* First where a straight line would be 0, and then ever farther to both sides. If it finds no
 * change of sign, `ends` are the farthest values that the rules took. */
static bool enclose(Search *search, Probe start, int64_t grain, Probe ends[2]) {
    ends[0] = ends[1] = start;
    double guess = start.mean == 0 ? NAN : secant(start, probe(search, start.cents + CENTS));
    if (fabs(guess) < LARGEST_CENTS && grain < CENTS) {
        Probe below = probe(search, llround(guess) - 1);
        Probe above = probe(search, llround(guess) + 1);
        if (encloses_zero(below, above)) {
            ends[0] = below;
            ends[1] = above;
        }
    }
    bool goes_on[2] = {true, true};
    for (int64_t step = 1; step <= FARTHEST; step += step / 4 + 1) {
        for (int up = 1; up >= 0 && !encloses_zero(ends[0], ends[1]); up--) {
            if (goes_on[up]) {
                Probe next = probe(search, start.cents + (up ? step : -step) * CENTS);
                goes_on[up] = !isnan(next.mean);
                ends[!up] = encloses_zero(ends[up], next) ? ends[up] : ends[!up];
                ends[up] = goes_on[up] ? next : ends[up];
            }
        }
    }
    return encloses_zero(ends[0], ends[1]);
}

static void bisect(Search *search, int64_t grain, Probe ends[2]) {
    while (ends[0].mean != 0 && ends[1].mean != 0 && ends[1].cents - ends[0].cents > grain) {
        int64_t half = (ends[1].cents - ends[0].cents) / grain / 2 * grain;
        Probe middle = probe(search, ends[0].cents + half);
        if (isnan(middle.mean)) {
            return;
        }
        ends[encloses_zero(ends[0], middle)] = middle;
    }
}

/* A param that is only compared with whole numbers is the same for all cents between two of them.
 */
static void widen_to_whole(Search *search, Probe ends[2]) {
    int64_t whole = (int64_t)floor((double)ends[0].cents / CENTS) * CENTS;
    Probe below = probe(search, whole);
    Probe above = probe(search, whole + CENTS);
    if (below.mean == ends[0].mean && above.mean == ends[1].mean) {
        ends[0] = below;
        ends[1] = above;
    }
}

static void take_fraction(Search *search, mpq_srcptr zero, DiceFair *fair) {
    char *text =
        malloc(mpz_sizeinbase(mpq_numref(zero), 10) + mpz_sizeinbase(mpq_denref(zero), 10) + 3);
    search->failed |= !text && !FAIL_NO_MEMORY(&search->refusal);
    fair->kind = FAIR_EXACTLY;
    fair->answer.fraction = text ? mpq_get_str(text, 10, zero) : NULL;
}

/* `ends` enclose the zero. The next cent tells whether the mean runs straight there, bends or
 * jumps.
 */
static void conclude(Search *search, Probe ends[2], DiceFair *fair) {
    int best = fabs(ends[1].mean) < fabs(ends[0].mean);
    bool are_neighbors = ends[1].cents - ends[0].cents == 1 && ends[best].mean != 0;
    Probe next = are_neighbors ? probe(search, ends[1].cents + 1) : (Probe){.mean = NAN};
    mpq_t zero;
    mpq_t check;
    mpq_inits(zero, check, NULL);
    fair->kind = FAIR_ABOUT;
    fair->is_idle = ends[best].is_idle;
    fair->answer.value =
        (ends[best].mean == 0 ? (double)ends[best].cents : secant(ends[0], ends[1])) / CENTS;
    if (ends[best].mean == 0 && ends[best].fraction) {
        mpz_set_d(mpq_numref(zero), (double)ends[best].cents);
        mpz_set_ui(mpq_denref(zero), CENTS);
        mpq_canonicalize(zero);
        take_fraction(search, zero, fair);
    } else if (exact_secant(ends[1], next, check) && exact_secant(ends[0], ends[1], zero) &&
               mpq_equal(zero, check)) {
        take_fraction(search, zero, fair);
    } else if (ends[best].mean != 0 &&
               !(fabs((next.mean - ends[1].mean) / (ends[1].mean - ends[0].mean) - 1) < 0.5)) {
        fair->kind = FAIR_BETWEEN;
        fair->answer.value = NAN;
        widen_to_whole(search, ends);
    }
    mpq_clears(zero, check, NULL);
    fair->nearest = (double)ends[best].cents / CENTS;
    print_cents(ends[best].cents, fair->setting);
    const char *fraction = fair->answer.fraction;
    if (fraction && ends[best].mean != 0 && strlen(fraction) < AMOUNT_SIZE &&
        solve_for(search, fraction, INT64_MIN).mean == 0) {
        text_format(fair->setting, sizeof fair->setting, "%s", fraction);
    }
}

/* Finds the whole number that the search starts from. */
static bool begin(Search *search, int64_t *cents, Error *error) {
    DiceRules *rules = dice_rules_create(&search->source, error);
    if (!rules) {
        return false;
    }
    const Param *found = NULL;
    Message names = {0};
    for (size_t i = 0; i < rules->params.count; i++) {
        const Param *param = &rules->params.items[i];
        found = strcmp(param->name.text, search->param) == 0 ? param : found;
        message_append(&names, "%s%s", i ? ", " : "", param->name.text);
    }
    double value = found ? ceil((double)found->value / (double)found->scale) * CENTS : 0;
    *cents = (int64_t)CLAMP(value, -LARGEST_CENTS, LARGEST_CENTS);
    search->has_stakes = !rules->no_stakes;
    bool ok = found || FAIL_AT(error, rules->file, 0, "there is no param '%s'; %p", search->param,
                               names.count ? MESSAGE("the rules have %p", &names)
                                           : MESSAGE("add a line like 'param stake = 1'"));
    dice_rules_destroy(rules);
    return ok;
}

bool dice_fair_find(const DiceSource *source, const char *param, DiceBudget budget, DiceFair *fair,
                    Error *error) {
    *fair = (DiceFair){.answer = {.value = NAN, .error_guess = 0.0005}};
    text_format(fair->param, sizeof fair->param, "%s", param);
    Search search = {.source = *source, .param = param, .budget = budget};
    int64_t cents = 0;
    if (!begin(&search, &cents, error)) {
        return false;
    }
    const char **settings = calloc(source->setting_count + 1, sizeof *settings);
    if (!settings) {
        return FAIL_NO_MEMORY(error);
    }
    for (size_t i = 0; i < source->setting_count; i++) {
        settings[i] = source->settings[i];
    }
    settings[search.source.setting_count++] = search.setting;
    search.source.settings = settings;

    Probe start = probe(&search, cents);
    search.failed |= isnan(start.mean);
    /* A param that counts something, such as throws, takes no cents. */
    int64_t grain = isnan(probe(&search, cents + 1).mean) ? CENTS : 1;
    Probe ends[2];
    if (enclose(&search, start, grain, ends)) {
        bisect(&search, grain, ends);
        conclude(&search, ends, fair);
    }
    fair->low = (double)ends[0].cents / CENTS;
    fair->high = (double)ends[1].cents / CENTS;

    for (size_t i = 0; i < search.probes.count; i++) {
        free(search.probes.items[i].fraction);
    }
    ARRAY_FREE(&search.probes);
    free(settings);
    if (search.failed) {
        *error = search.refusal;
        dice_fair_free(fair);
    }
    return !search.failed;
}

void dice_fair_free(DiceFair *fair) {
    free(fair->answer.fraction);
    fair->answer.fraction = NULL;
}

const Message *dice_fair_message(const DiceFair *fair, const char *name, Message *message) {
    const DiceAnswer *answer = &fair->answer;
    switch (fair->kind) {
    case FAIR_NOWHERE:
        return message_append(message,
                              "No value of %s from %.15g to %.15g was found that makes A's mean "
                              "gain 0.",
                              name, fair->low, fair->high);
    case FAIR_BETWEEN:
        return message_append(message,
                              "No value of %s makes A's mean gain exactly 0: it changes its sign "
                              "from %.15g to %.15g. The fairer one is %.15g.",
                              name, fair->low, fair->high, fair->nearest);
    case FAIR_ABOUT:
    case FAIR_EXACTLY:
        break;
    }
    message_append(message, "A's mean gain is 0 for %s = %p.", name,
                   dice_answer_briefly(answer, &(Message){0}));
    return fair->is_idle
               ? message_append(message, " %p", MESSAGE("But then nobody gains anything."))
               : message;
}
