/* Looks for two values between which the mean changes its sign, and bisects down to a cent. A value
 * is called exact only with a proof: the game was solved for it, or the rules show that the mean
 * runs along a straight line, as it does for a stake or a prize. */
#include "dice/fair.h"

#include "base/text.h"
#include "dice/exact/solver.h"
#include "dice/summary.h"

#include <math.h>
#include <string.h>

enum { CENTS = 100, FARTHEST = 1000000, MAX_DENOMINATOR = 1000 };

/* The search for a change of sign ends when its games have had so many states together. */
enum { STATES_TO_SEARCH = 2000000 };
#define LARGEST_CENTS 1e15

/* A's mean gain for one value of the param. */
typedef struct Probe {
    int64_t cents;
    double mean;    /* NAN if the rules refuse that value, or have no answer */
    char *fraction; /* or NULL */
    bool is_idle;
} Probe;

typedef struct FairSearch {
    DiceSource source; /* its last setting is `setting` */
    char setting[IDENTIFIER_SIZE + 32];
    const char *param;
    DiceBudget budget;
    bool has_stakes, is_linear;
    int64_t states;
    ARRAY(Probe) probes;
    Error refusal; /* of the newest probe */
    bool failed;   /* for a reason that is not the rules' */
} FairSearch;

static DiceRules *rules_for(FairSearch *search, const char *value) {
    text_format(search->setting, sizeof search->setting, "%s=%s", search->param, value);
    DiceRules *rules = dice_rules_create(&search->source, &search->refusal);
    search->failed |= !rules && search->refusal.kind == ERROR_NO_MEMORY;
    return rules;
}

/* The scales trace a param of 1/7 through the rules: whatever it has a part in is in sevenths, and
 * a product of two such values in 49ths. If no such value is tested, the param cannot change the
 * way that a game takes, and each payment is a + b * param. */
static bool is_linear(FairSearch *search) {
    DiceRules *rules = rules_for(search, "1/7");
    bool linear = rules && !rules->tests_fractions && rules->scale % 49 != 0;
    dice_rules_destroy(rules);
    return linear;
}

static void solve(FairSearch *search, const DiceRules *rules, Probe *probe) {
    DiceRules plain = dice_rules_showing(rules, NO_NODE);
    ExactSolver solver = {.budget = search->budget};
    if (solver_run(&solver, &plain, CHAIN_SMALLEST, DICE_A, &search->refusal)) {
        DiceAnswer *mean = &solver.mean;
        bool has_no_sign = !mean->fraction && fabs(mean->value) <= mean->error_guess;
        probe->mean = has_no_sign ? 0 : mean->value;
        probe->fraction = mean->fraction;
        probe->is_idle = mean->fraction && range_magnitude(solver.components.gain) == 0;
        mean->fraction = NULL;
        error_set(&search->refusal, MEAN_DOES_NOT_SETTLE); /* if it is NAN */
    }
    search->failed |= search->refusal.kind == ERROR_NO_MEMORY;
    search->states += solver.chain.explored;
    solver_free(&solver);
}

/* The search keeps the result's fraction. */
static Probe solve_for(FairSearch *search, const char *value, int64_t cents) {
    Probe probe = {.cents = cents, .mean = NAN};
    if (search->failed || !ARRAY_RESERVE(&search->probes, search->probes.count + 1)) {
        search->failed = search->failed || !FAIL_NO_MEMORY(&search->refusal);
        return probe;
    }
    DiceRules *rules = rules_for(search, value);
    if (rules && rules->no_stakes && search->has_stakes) {
        probe = (Probe){cents, 0, strdup("0"), true}; /* and not judged by its wins */
        search->failed = !probe.fraction && !FAIL_NO_MEMORY(&search->refusal);
    } else if (rules) {
        solve(search, rules, &probe);
    }
    if (search->budget.canceled && search->budget.canceled(search->budget.context)) {
        search->failed = !FAIL(&search->refusal, "solving was canceled");
    }
    dice_rules_destroy(rules);
    return search->probes.items[search->probes.count++] = probe;
}

static char *print_cents(int64_t cents, char out[AMOUNT_SIZE]) {
    return cents % CENTS ? amount_print(cents, CENTS, out) : amount_print(cents / CENTS, 1, out);
}

static bool has_stakes(FairSearch *search, int64_t cents) {
    DiceRules *rules = rules_for(search, print_cents(cents, (char[AMOUNT_SIZE]){0}));
    bool found = rules && !rules->no_stakes;
    dice_rules_destroy(rules);
    return found;
}

static Probe probe(FairSearch *search, int64_t cents) {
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

static bool enclose_on_line(FairSearch *search, Probe start, Probe ends[2]) {
    double guess = secant(start, probe(search, start.cents + CENTS));
    if (!(fabs(guess) < LARGEST_CENTS)) {
        return false;
    }
    Probe nearest = probe(search, llround(guess));
    bool is_above = (double)nearest.cents > guess;
    ends[is_above] = nearest;
    ends[!is_above] =
        nearest.mean == 0 ? nearest : probe(search, nearest.cents + (is_above ? -1 : 1));
    return encloses_zero(ends[0], ends[1]);
}

/* Goes ever farther to both sides, in whole numbers. A value at which no coin moves is the last
 * resort. If it finds nothing, `ends` are the farthest values that the rules took. */
static bool enclose(FairSearch *search, Probe start, Probe ends[2]) {
    ends[0] = ends[1] = start;
    Probe idle = {.mean = NAN};
    bool goes_on[2] = {true, true};
    for (int64_t step = 1; step <= FARTHEST && search->states < STATES_TO_SEARCH;
         step += step / 4 + 1) {
        for (int up = 1; up >= 0 && !encloses_zero(ends[0], ends[1]); up--) {
            if (goes_on[up]) {
                Probe next = probe(search, start.cents + (up ? step : -step) * CENTS);
                idle = next.is_idle ? next : idle;
                goes_on[up] = !isnan(next.mean) && !next.is_idle;
                ends[!up] = goes_on[up] && encloses_zero(ends[up], next) ? ends[up] : ends[!up];
                ends[up] = goes_on[up] ? next : ends[up];
            }
        }
    }
    if (!encloses_zero(ends[0], ends[1]) && idle.is_idle) {
        ends[0] = ends[1] = idle;
    }
    return encloses_zero(ends[0], ends[1]);
}

static void bisect(FairSearch *search, int64_t grain, Probe ends[2]) {
    while (ends[0].mean != 0 && ends[1].mean != 0 && ends[1].cents - ends[0].cents > grain) {
        int64_t half = (ends[1].cents - ends[0].cents) / grain / 2 * grain;
        Probe middle = probe(search, ends[0].cents + half);
        if (isnan(middle.mean)) {
            return;
        }
        ends[encloses_zero(ends[0], middle)] = middle;
    }
}

/* A param that is only compared with whole numbers acts the same for all cents between two. */
static void widen_to_whole(FairSearch *search, Probe ends[2]) {
    int64_t whole = (int64_t)floor((double)ends[0].cents / CENTS) * CENTS;
    Probe below = probe(search, whole);
    Probe above = probe(search, whole + CENTS);
    if (below.mean == ends[0].mean && above.mean == ends[1].mean) {
        ends[0] = below;
        ends[1] = above;
    }
}

static bool is_fair_at(FairSearch *search, mpq_srcptr value, DiceFair *fair) {
    char text[AMOUNT_SIZE];
    size_t digits = mpz_sizeinbase(mpq_numref(value), 10) + mpz_sizeinbase(mpq_denref(value), 10);
    const char *mean = digits + 3 <= sizeof text
                           ? solve_for(search, mpq_get_str(text, 10, value), INT64_MIN).fraction
                           : NULL;
    if (!mean || strcmp(mean, "0") != 0) {
        return false;
    }
    memcpy(fair->setting, text, sizeof text);
    return true;
}

static void set_fraction(mpq_ptr fraction, double numerator, unsigned long denominator) {
    mpz_set_d(mpq_numref(fraction), numerator);
    mpz_set_ui(mpq_denref(fraction), denominator);
    mpq_canonicalize(fraction);
}

/* For ends that are a cent apart. Tries where the line through them is 0, and for a curve the
 * simplest fraction close to that. */
static bool prove_zero(FairSearch *search, const Probe ends[2], mpq_ptr zero, DiceFair *fair) {
    if (!exact_secant(ends[0], ends[1], zero)) {
        return false;
    }
    if (is_fair_at(search, zero, fair) || search->is_linear) {
        return true;
    }
    double guess = mpq_get_d(zero);
    for (unsigned denominator = 1; denominator <= MAX_DENOMINATOR; denominator++) {
        double numerator = round(guess * denominator);
        if (fabs(numerator / denominator - guess) < 1e-4) {
            set_fraction(zero, numerator, denominator);
            return is_fair_at(search, zero, fair);
        }
    }
    return false;
}

/* Whether the mean goes on beyond the ends much as it does between them, without a jump. */
static bool runs_smoothly(FairSearch *search, const Probe ends[2]) {
    double beyond = probe(search, ends[1].cents + 1).mean - ends[1].mean;
    return fabs(beyond / (ends[1].mean - ends[0].mean) - 1) < 0.5;
}

/* `ends` enclose the zero. */
static void conclude(FairSearch *search, Probe ends[2], DiceFair *fair) {
    int best = fabs(ends[1].mean) < fabs(ends[0].mean);
    bool hits = ends[best].mean == 0;
    bool are_neighbors = !hits && ends[1].cents - ends[0].cents == 1;
    mpq_t zero;
    mpq_init(zero);
    set_fraction(zero, (double)ends[best].cents, CENTS);
    fair->kind = FAIR_ABOUT;
    fair->is_idle = ends[best].is_idle;
    fair->answer.value = (hits ? (double)ends[best].cents : secant(ends[0], ends[1])) / CENTS;
    if (hits ? ends[best].fraction != NULL
             : are_neighbors && prove_zero(search, ends, zero, fair)) {
        fair->kind = FAIR_EXACTLY;
        search->failed |=
            !dice_answer_take(&fair->answer, zero) && !FAIL_NO_MEMORY(&search->refusal);
    } else if (!hits && !(are_neighbors && runs_smoothly(search, ends))) {
        fair->kind = FAIR_BETWEEN;
        fair->answer.value = NAN;
        widen_to_whole(search, ends);
    }
    mpq_clear(zero);
    fair->nearest = (double)ends[best].cents / CENTS;
    if (!fair->setting[0]) {
        print_cents(ends[best].cents, fair->setting);
    }
}

/* Finds the whole number that the search starts from. */
static bool begin(FairSearch *search, int64_t *cents, Error *error) {
    DiceRules *rules = dice_rules_create(&search->source, error);
    if (!rules) {
        return false;
    }
    const Param *found = program_find_param(rules, search->param);
    Message names = {0};
    for (size_t i = 0; i < rules->params.count; i++) {
        message_append(&names, "%s%s", i ? ", " : "", rules->params.items[i].name.text);
    }
    double value = found ? ceil((double)found->value / (double)found->scale) * CENTS : 0;
    *cents = (int64_t)CLAMP(value, -LARGEST_CENTS, LARGEST_CENTS);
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
    FairSearch search = {.source = *source, .param = param, .budget = budget};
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

    search.has_stakes = has_stakes(&search, cents) || has_stakes(&search, cents + CENTS);
    search.is_linear = is_linear(&search);
    Probe start = probe(&search, cents);
    search.failed |= isnan(start.mean);
    /* A stake of 0 says nothing about the others. */
    Probe above = start.is_idle ? probe(&search, cents + CENTS) : start;
    start = isnan(above.mean) || above.is_idle ? start : above;
    Probe ends[2];
    if ((search.is_linear && enclose_on_line(&search, start, ends)) ||
        enclose(&search, start, ends)) {
        bisect(&search, CENTS, ends);
        /* This ends at once for a param that counts something, since the rules refuse cents. */
        bisect(&search, 1, ends);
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
        return message_append(
            message,
            "No value of %s was found that makes A's mean gain exactly 0: it changes its sign "
            "from %.15g to %.15g. The fairer one is %.15g.",
            name, fair->low, fair->high, fair->nearest);
    case FAIR_ABOUT:
        return message_append(message, "A's mean gain is 0 for %s ≈ %.3f.", name, answer->value);
    case FAIR_EXACTLY:
        break;
    }
    message_append(message, "A's mean gain is 0 for %s = %p.", name,
                   dice_answer_briefly(answer, &(Message){0}));
    return fair->is_idle
               ? message_append(message, " %p", MESSAGE("But then nobody gains anything."))
               : message;
}
